# Mathemagicians (KTH Challenge 2018): two different strings of hats.
name: mathemagicians
input:
  - n
  - a
  - b
where:
  - 3 <= n <= 1e5
  - a, b in "BR"
  - len(a), len(b) = n
  - a != b
