# House Building (Programmeringsolympiaden 2019, online round): a numbered test with a matrix.
name: husbygge
input:
  - t
  - n m k
  - repeat n: a[m]
where:
  - 0 <= t <= 10
  - 1 <= n, m <= 1000
  - 2 <= k <= n*m
  - 0 <= a <= 100
