# Milking Order, Gold (USACO 2018 US Open): lists of different lengths with a bound on their total.
name: milking-order
input:
  - N M
  - repeat M: k c[k]
where:
  - 1 <= N <= 1e5
  - 1 <= M <= 5e4
  - 1 <= k <= N
  - sum(k) <= 2e5
  - 1 <= c <= N
  - distinct(c)
