# Cinema (Programmeringsolympiaden 2021, online round): a row with two free seats.
name: biosalong
input:
  - n
  - s
where:
  - 2 <= n <= 1e6
  - s in ".#"
  - len(s) = n
  - count(s, ".") >= 2
subtasks:
  - points: 60
    where: n <= 1000
  - points: 40
