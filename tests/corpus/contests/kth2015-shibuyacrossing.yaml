# Shibuya Crossing (KTH Challenge 2015): the inversions of a permutation, as a graph.
name: kth2015-shibuyacrossing
input:
  - n m
  - repeat m: a b
where:
  - 1 <= n <= 800
  - 0 <= m <= 10000
  - graph(n, a, b, simple)
  - a < b
repair: kth2015-shibuyacrossing/repair.py
validator: kth2015-shibuyacrossing/valid.py
