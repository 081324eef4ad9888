# #exclude<scoring> (KTH Challenge 2018): a table of scores.
name: excludescoring
input:
  - n m
  - repeat m: s[n-1]
where:
  - 2 <= n <= 10
  - 1 <= m <= 1e5
  - 0 <= s <= 101
