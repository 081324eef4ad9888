# Global Warming (KTH Challenge 2017): a weighted graph made of cliques.
name: kth2017-globalwarming
input:
  - n m
  - repeat m: p q c
where:
  - 1 <= n <= 200
  - 0 <= m <= 250
  - graph(n, p, q, transitive)
  - 0 <= c <= 1e6
