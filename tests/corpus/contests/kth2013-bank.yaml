# Bank Queue (KTH Challenge 2013): deadlines and amounts.
name: kth2013-bank
input:
  - N T
  - repeat N: c t
where:
  - 1 <= N <= 10000
  - 1 <= T <= 47
  - 1 <= c <= 1e5
  - 0 <= t < T
