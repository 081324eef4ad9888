# Greed (Codeforces 892A): two arrays, compared element by element.
name: greed
input:
  - n
  - a[n]
  - b[n]
where:
  - 2 <= n <= 1e5
  - 0 <= a <= 1e9
  - b <= 1e9
  - a[i] <= b[i]
