# Labyrinth (CSES): a map with one start and one goal.
name: labyrinth
input:
  - n m
  - repeat n: row
where:
  - 1 <= n, m <= 1000
  - row in ".#AB"
  - len(row) = m
  - count(row, "A") = 1
  - count(row, "B") = 1
