# White-Black Balanced Subtrees (Codeforces 1676G): a coloured tree in each case.
name: balanced-subtrees
input:
  - t
  - repeat t:
      - n
      - a[2..n]
      - s
where:
  - 1 <= t <= 1e4
  - 2 <= n <= 4000
  - sum(n) <= 2e5
  - 1 <= a[i] < i
  - tree(n, parent=a)
  - s in "BW"
  - len(s) = n
