# Digit Sum (AtCoder Educational DP Contest, S): a number of up to 10,000 digits. Not fully said:
# that its first digit is not 0, since facts cannot name one character of a string.
name: digit-sum
input:
  - K
  - D
where:
  - K in "0-9"
  - 1 <= len(K) <= 10000
  - 1 <= D <= 100
