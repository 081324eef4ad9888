# Loo Rolls (KTH Challenge 2019): two large numbers.
name: loorolls
input:
  - l n
where:
  - 1 <= n <= l <= 1e10
