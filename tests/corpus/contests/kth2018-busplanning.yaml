# Bus Planning (KTH Challenge 2018): a simple graph whose vertices are names.
name: busplanning
input:
  - n k c
  - repeat n: kid
  - repeat k: a b
where:
  - 1 <= c <= n <= 17
  - 0 <= k <= n*(n-1)/2
  - kid in "A-Za-z"
  - 1 <= len(kid) <= 10
  - distinct(kid)
  - a, b in kid
  - a != b
  - distinct({a, b})
