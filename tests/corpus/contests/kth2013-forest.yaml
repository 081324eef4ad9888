# Forest Highway (KTH Challenge 2013): a simple polygon and a line, in decimals.
name: kth2013-forest
input:
  - N
  - repeat N: x y
  - xa ya xb yb
  - d
where:
  - 3 <= N <= 250000
  - -1e5 <= x, y, xa, ya, xb, yb <= 1e5
  - 0 < d <= 1e5
  - decimals(x, y, xa, ya, xb, yb, d) <= 4
  - polygon(x, y)
  - xa != xb or ya != yb
