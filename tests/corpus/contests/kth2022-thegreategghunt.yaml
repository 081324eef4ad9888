# The Great Egg Hunt (KTH Challenge 2022): a tree.
name: thegreategghunt
input:
  - N
  - repeat N-1: u v
where:
  - 1 <= N <= 2e5
  - tree(N, u, v)
