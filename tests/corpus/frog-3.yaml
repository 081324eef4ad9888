# Frog 3 (AtCoder Educational DP Contest, Z): heights that strictly increase.
name: frog-3
input:
  - N C
  - h[N]
where:
  - 2 <= N <= 2e5
  - 1 <= C <= 1e12
  - 1 <= h <= 1e6
  - increasing(h)
