# Count von Walken's Fence (KTH Challenge 2014): a decimal and step counts that rounding cannot sway.
name: kth2014-vonwalken
input:
  - D N
  - c[N]
where:
  - 2 <= D <= 3
  - decimals(D) <= 12
  - 1 <= N <= 10000
  - 2 <= c <= 3
repair: kth2014-vonwalken/repair.py
validator: kth2014-vonwalken/valid.py
