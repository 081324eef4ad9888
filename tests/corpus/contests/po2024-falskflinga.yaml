# Fake Snowflake (Programmeringsolympiaden 2024, online round): a square of bits.
name: falskflinga
input:
  - n
  - repeat n: g
where:
  - 1 <= n <= 15
  - g in "01"
  - len(g) = n
subtasks:
  - points: 20
    where: n = 7
  - points: 20
    where: n = 11
  - points: 60
    where: n = 15
