# Grading (Programmeringsolympiaden 2019, online round): three counts, and how many of each are met.
name: betygsattning
input:
  - x y z
  - a b c
where:
  - 1 <= x, y, z <= 30
  - 0 <= a <= x
  - 0 <= b <= y
  - 0 <= c <= z
subtasks:
  - points: 40
    where: answer != "B"; answer != "D"
  - points: 60
