# Hogwarts (KTH Challenge 2013): two simple graphs of one size.
name: kth2013-hogwarts
input:
  - N M
  - repeat M: a b
  - repeat M: c d
where:
  - 3 <= N <= 50
  - 0 <= M <= N*(N-1)/2
  - graph(N, a, b, simple, from=0)
  - graph(N, c, d, simple, from=0)
