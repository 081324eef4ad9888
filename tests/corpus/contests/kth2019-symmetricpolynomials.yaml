# Symmetric Polynomials (KTH Challenge 2019): two polynomials, leading coefficient first.
name: symmetricpolynomials
input:
  - n
  - a[n+1]
  - m
  - b[m+1]
where:
  - 0 <= n, m <= 10
  - -1000 <= a, b <= 1000
  - if n > 0 then a[1] != 0
  - if m > 0 then b[1] != 0
