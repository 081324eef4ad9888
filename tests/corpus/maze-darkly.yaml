# Through Another Maze Darkly (CCO 2021): a tree as lists of neighbours.
name: maze-darkly
input:
  - N Q
  - repeat N: k c[k]
  - repeat Q: K
where:
  - 2 <= N <= 8e5
  - 1 <= Q <= 8e5
  - 1 <= K <= 1e15
  - tree(N, adj=c)
subtasks:
  - points: 50
    where: N, Q <= 2000; k <= 2
  - points: 50
