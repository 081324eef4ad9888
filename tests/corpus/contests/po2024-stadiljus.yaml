# City Lights (Programmeringsolympiaden 2024, online round): three numbers and an array.
name: stadiljus
input:
  - n
  - x
  - y
  - a[n]
where:
  - 1 <= n <= 1e5
  - 1 <= x <= 30
  - 1 <= y <= 1000
  - 1 <= a <= 20
subtasks:
  - points: 20
    where: a = 10
  - points: 20
    where: a in {10, 20}
  - points: 20
    where: n <= 500
  - points: 40
