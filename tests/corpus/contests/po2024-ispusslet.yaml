# The Ice Puzzle (Programmeringsolympiaden 2024, final): a large map with few crosses.
name: ispusslet
input:
  - N M R
  - repeat N: row
where:
  - 1 <= N, M
  - 2 <= N*M <= 1e6
  - 0 <= R <= 1
  - row in ".XS"
  - len(row) = M
  - count(row, "S") = 1
  - 1 <= count(row, "X") < 20000
subtasks:
  - points: 20
    where: R = 0; count(row, "X") < 100
  - points: 5
    where: R = 0; count(row, "X") < 5000
  - points: 15
    where: R = 0
  - points: 10
    where: R = 1; count(row, "X") < 100
  - points: 30
    where: R = 1; count(row, "X") < 10000
  - points: 20
    where: R = 1
