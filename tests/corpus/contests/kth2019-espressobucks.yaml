# Espresso Bucks (KTH Challenge 2019): a map with some land.
name: espressobucks
input:
  - n m
  - repeat n: row
where:
  - 1 <= n, m <= 100
  - row in ".#"
  - len(row) = m
  - count(row, ".") >= 1
