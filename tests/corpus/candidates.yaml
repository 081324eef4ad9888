# Candidates of No Shortest Paths (AtCoder ABC 051 D): a connected simple graph, up to complete.
name: candidates
input:
  - N M
  - repeat M: a b c
where:
  - 2 <= N <= 100
  - N-1 <= M <= min(N*(N-1)/2, 1000)
  - 1 <= c <= 1000
  - graph(N, a, b, connected, simple)
subtasks:
  - points: 33
    where: M = N*(N-1)/2
  - points: 33
    where: a < b
  - points: 34
