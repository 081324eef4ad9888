# Tomosynthesis (KTH Challenge 2014): discs that do not touch, in decimals.
name: kth2014-tomosynthesis
input:
  - N
  - repeat N: x y r
where:
  - 2 <= N <= 100
  - -1000 <= x, y <= 1000
  - 0 < r <= 1000
  - decimals(x, y, r) <= 8
  - disjoint(x, y, radius=r)
validator: kth2014-tomosynthesis/valid.py
