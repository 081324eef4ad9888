# Efficient Bus Routing (KTH Challenge 2022): a tree.
name: efficientbusrouting
input:
  - N
  - repeat N-1: u v
where:
  - 3 <= N <= 2e5
  - tree(N, u, v)
