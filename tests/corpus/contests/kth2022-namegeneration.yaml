# Name Generation (KTH Challenge 2022): one number.
name: namegeneration
input:
  - N
where:
  - 1 <= N <= 30000
