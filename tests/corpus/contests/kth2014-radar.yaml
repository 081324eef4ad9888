# Radar (KTH Challenge 2014): three distinct primes, with remainders and tolerances.
name: kth2014-radar
input:
  - m[3]
  - x[3]
  - y[3]
where:
  - 2 <= m <= 1e6
  - prime(m)
  - distinct(m)
  - 0 <= x[i] < m[i]
  - 0 <= y <= 300
