# Digit Sum (AtCoder Educational DP Contest, S): a number of up to 10,000 digits.
name: digit-sum
input:
  - K
  - D
where:
  - K in "0-9"
  - K[1] in "1-9"
  - 1 <= len(K) <= 10000
  - 1 <= D <= 100
