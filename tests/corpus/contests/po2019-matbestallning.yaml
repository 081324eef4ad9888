# Food Order (Programmeringsolympiaden 2019, online round): choices among priced dishes.
name: matbestallning
input:
  - n m k
  - a[n]
  - p[m]
where:
  - 1 <= k <= n <= 2e5
  - 1 <= a <= m <= 2e5
  - 1 <= p <= 1e9
subtasks:
  - points: 10
    where: different(a) = 1
  - points: 20
    where: k = n
  - points: 16
    where: n, m <= 15
  - points: 23
    where: p = i
  - points: 31
