# Xortris (KTH Challenge 2015): a grid of two colours.
name: kth2015-xortris
input:
  - m n
  - repeat m: g
where:
  - 1 <= m, n <= 100
  - g in ".X"
  - len(g) = n
