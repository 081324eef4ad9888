# Matching (AtCoder Educational DP Contest, O): a square matrix of bits.
name: matching
input:
  - N
  - repeat N: a[N]
where:
  - 1 <= N <= 21
  - a in {0, 1}
