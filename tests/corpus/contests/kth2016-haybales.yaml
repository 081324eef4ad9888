# Hay Bales (KTH Challenge 2016): a string of two letters.
name: kth2016-haybales
input:
  - s
where:
  - s in "CP"
  - 3 <= len(s) <= 500
