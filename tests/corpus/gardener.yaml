# Gardener and Tree (Codeforces 1593E): a tree in each case. Not fully said: the empty line before
# each case, which validation accepts with a warning and generation leaves out.
name: gardener
input:
  - t
  - repeat t:
      - n k
      - repeat n-1: u v
where:
  - 1 <= t <= 1e4
  - 1 <= n <= 4e5
  - 1 <= k <= 2e5
  - sum(n) <= 4e5
  - tree(n, u, v)
