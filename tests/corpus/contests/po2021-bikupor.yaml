# Beehives (Programmeringsolympiaden 2021, online round): a connected graph.
name: bikupor
input:
  - n m k
  - repeat m: a b
where:
  - 2 <= n <= 2e5
  - 1 <= m <= 4e5
  - 1 <= k < n
  - graph(n, a, b, connected, simple)
subtasks:
  - points: 12
    where: k = 1
  - points: 15
    where: n <= 15
  - points: 25
    where: n <= 2000; m <= 4000
  - points: 13
    where: k <= 15
  - points: 35
