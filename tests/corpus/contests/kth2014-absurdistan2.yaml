# Absurdistan Roads II (KTH Challenge 2014): one small number.
name: kth2014-absurdistan2
input:
  - N
where:
  - 2 <= N <= 140
