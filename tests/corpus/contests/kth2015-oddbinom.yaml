# Odd Binomial Coefficients (KTH Challenge 2015): one large number.
name: kth2015-oddbinom
input:
  - n
where:
  - 1 <= n <= 1e11
