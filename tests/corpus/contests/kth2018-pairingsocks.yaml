# Pairing Socks (KTH Challenge 2018): an array of even length.
name: pairingsocks
input:
  - n
  - a[2*n]
where:
  - 1 <= n <= 1e5
  - 1 <= a <= 1e9
