# Freckles (Kattis): points with decimals. Not fully said: the empty lines between cases. The bounds
# that the statement leaves open are chosen here.
name: freckles
input:
  - T
  - repeat T:
      - n
      - repeat n: x y
where:
  - 1 <= T <= 10
  - 1 <= n <= 1000
  - -1e4 <= x, y <= 1e4
  - decimals(x, y) <= 6
