# Descriptions at full size, where sorting, hashing and the numbering of vertices work differently.
# Each is pinned at its largest, in the shapes of `only`.

large-array:
  input: [n, "a[n]", "b[n]"]
  where: 1 <= n <= 1e5; -1e18 <= a <= 1e18; 1 <= b <= 1e6; distinct(b)
  only: [uniform, log, sorted, reversed, few, palindrome]
large-budget:
  input: [t, {repeat t: [n, "a[n]"]}]
  where: 1 <= t <= 1e4; 1 <= n; sum(n) <= 1e5; 1 <= a <= 1e3; sum(a) <= 1e6
  only: [uniform, max, sorted]
large-points:
  input: [n, "repeat n: x y"]
  where: 2 <= n <= 1e5; 0 <= x, y < 400; distinct(x, y)
  only: [uniform, low, sorted]
large-grid:
  input: [h w, "repeat h: g"]
  where: 1 <= h, w; h*w <= 1e6; g in ".#S"; len(g) = w; count(g, "S") = 1
  only: [uniform, sorted, periodic]
large-tree:
  input: [n, "repeat n-1: u v"]
  where: 1 <= n <= 1e5; tree(n, u, v)
  only: [random, deep, path, star, caterpillar, binary, broom]
large-graph:
  input: [n m, "repeat m: u v"]
  where: 2 <= n <= 5e4; m <= 1e5; graph(n, u, v, connected, simple)
  only: [random, path, sparse, dense]
many-vertices-few-edges:
  input: [n m, "repeat m: u v"]
  where: 2 <= n <= 1e9; 1 <= m <= 1000; graph(n, u, v, simple)
  only: [random, path, star, binary]
