# Islands (KTH Challenge 2017): discs that do not touch, and points inside them.
name: kth2017-islands2
input:
  - n m k
  - repeat n: x y r
  - repeat m: px py h
where:
  - 1 <= n <= 5000
  - 0 <= m <= 10000
  - 1 <= k <= 1000
  - -1e6 <= x, y, px, py <= 1e6
  - 100 <= r <= 1e6
  - 1 <= h <= 1e4
  - distinct(px, py)
  - disjoint(x, y, radius=r)
repair: kth2017-islands2/repair.cpp
validator: kth2017-islands2/valid.cpp
