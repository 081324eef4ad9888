# Race (IOI 2011): a weighted tree whose vertices are numbered from 0.
name: race
input:
  - N K
  - repeat N-1: u v w
where:
  - 1 <= N <= 2e5
  - 1 <= K <= 1e6
  - 0 <= w <= 1e6
  - tree(N, u, v, from=0)
subtasks:
  - points: 25
    where: N, K <= 100; u = i-1; v = i
  - points: 25
    where: N <= 1000
  - points: 25
    where: K <= 100
  - points: 25
