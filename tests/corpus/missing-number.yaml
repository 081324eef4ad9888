# Missing Number (CSES): all but one of the numbers up to n.
name: missing-number
input:
  - n
  - a[n-1]
where:
  - 2 <= n <= 2e5
  - 1 <= a <= n
  - distinct(a)
