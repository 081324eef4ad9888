# Counterattack (Programmeringsolympiaden 2021, online round): pairs of scores.
name: kontringsattack
input:
  - n
  - repeat n: a b
where:
  - 1 <= n <= 1e5
  - 0 <= a, b <= 1e6
subtasks:
  - points: 15
    where: n <= 100; a, b <= 30
  - points: 35
    where: n, a, b <= 1000
  - points: 50
