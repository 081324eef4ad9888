# Meow Factor 2 (KTH Challenge 2019): one long word.
name: meowfactor2
input:
  - s
where:
  - s in "a-z"
  - 1 <= len(s) <= 1e6
