# Absurdistan Roads III (KTH Challenge 2015): a graph with one cycle in each component.
name: kth2015-absurdistan3
input:
  - n
  - repeat n: a b
where:
  - 2 <= n <= 1e5
  - graph(n, a, b, unicyclic)
  - a != b
