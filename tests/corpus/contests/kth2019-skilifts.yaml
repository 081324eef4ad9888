# Ski Lifts (KTH Challenge 2019): distinct points of two kinds.
name: skilifts
input:
  - n
  - repeat n: x y a
where:
  - 1 <= n <= 1e5
  - 0 <= x, y <= 1e5
  - 1 <= a <= 2
  - distinct(x, y)
