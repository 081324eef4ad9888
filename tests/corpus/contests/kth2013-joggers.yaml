# Chicken Joggers (KTH Challenge 2013): a weighted tree with marked vertices.
name: kth2013-joggers
input:
  - N S
  - repeat N-1: a b d
  - L
  - lamp[L]
where:
  - 2 <= N <= 50000
  - 1 <= S <= 1e4
  - tree(N, a, b)
  - 1 <= d <= 100
  - 0 <= L <= N
  - 1 <= lamp <= N
  - distinct(lamp)
