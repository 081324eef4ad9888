# Proteins (KTH Challenge 2015): a count and a strand of DNA.
name: kth2015-proteins
input:
  - n
  - s
where:
  - 1 <= n <= 1e6
  - s in "ACGT"
  - 1 <= len(s) <= 1000
