# Buying Paintings (Programmeringsolympiaden 2021, online round): an array, and how many to take.
name: kopatavlor
input:
  - n k
  - a[n]
where:
  - 1 <= k <= n <= 2000
  - 1 <= a <= 1000
subtasks:
  - points: 7
    where: k = 1
  - points: 10
    where: k = 2
  - points: 30
    where: n <= 200
  - points: 53
