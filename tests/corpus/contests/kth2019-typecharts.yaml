# Type Charts (KTH Challenge 2019): observations that some hidden table explains.
name: typecharts
input:
  - n m
  - repeat m: a b c
where:
  - 1 <= n, m <= 1e5
  - 1 <= a, b <= n
  - c in "x=+-"
  - len(c) = 1
repair: kth2019-typecharts/repair.py
validator: kth2019-typecharts/valid.py
