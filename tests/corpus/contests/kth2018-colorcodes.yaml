# Color Codes (KTH Challenge 2018): a set of Hamming distances.
name: colorcodes
input:
  - n p
  - s[p]
where:
  - 1 <= p <= n <= 16
  - 1 <= s <= n
  - distinct(s)
