# Assassins (KTH Challenge 2019): ordered pairs with probabilities.
name: assassins
input:
  - n m
  - repeat m: a b p
where:
  - 1 <= n <= 15
  - 0 <= m <= 1000
  - 1 <= a, b <= n
  - a != b
  - 0 <= p <= 1
  - decimals(p) <= 6
