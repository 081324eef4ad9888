# Peragrams (KTH Challenge 2013): one word.
name: kth2013-peragrams
input:
  - s
where:
  - s in "a-z"
  - 1 <= len(s) <= 1000
