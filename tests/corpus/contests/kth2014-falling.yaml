# Falling Mugs (KTH Challenge 2014): one distance.
name: kth2014-falling
input:
  - D
where:
  - 1 <= D <= 200000
