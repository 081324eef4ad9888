# Coins (AtCoder Educational DP Contest, I): an odd number of chances with two decimals.
name: coins
input:
  - N
  - p[N]
where:
  - 1 <= N <= 2999
  - N % 2 = 1
  - 0 < p < 1
  - decimals(p) = 2
