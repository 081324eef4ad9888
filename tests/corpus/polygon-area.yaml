# Polygon Area (CSES): the corners of a polygon. Not fully said: that its sides do not cross, which
# needs a generator and a validator program.
name: polygon-area
input:
  - n
  - repeat n: x y
where:
  - 3 <= n <= 1000
  - -1e9 <= x, y <= 1e9
  - distinct(x, y)
