# Ironman (KTH Challenge 2016): layers in order and their speeds, in decimals.
name: kth2016-ironman
input:
  - xs ys xf yf
  - n
  - y[n-1]
  - v[n]
where:
  - 1 <= n <= 10000
  - -1e4 <= xs, ys, xf, yf <= 1e4
  - ys < yf
  - ys < y < yf
  - increasing(y)
  - 0 < v <= 1e4
  - decimals(xs, ys, xf, yf, y, v) <= 4
