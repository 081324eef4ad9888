# Move Brackets (Codeforces 1374C): as many opening as closing brackets in each case.
name: move-brackets
input:
  - t
  - repeat t:
      - n
      - s
where:
  - 1 <= t <= 2000
  - 2 <= n <= 50
  - n % 2 = 0
  - s in "()"
  - len(s) = n
  - count(s, "(") = n/2
