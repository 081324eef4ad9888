# School Dance (CSES): the edges of a bipartite graph.
name: school-dance
input:
  - n m k
  - repeat k: a b
where:
  - 1 <= n, m <= 500
  - 1 <= k <= 1000
  - 1 <= a <= n
  - 1 <= b <= m
subtasks:
  - points: 50
    where: distinct(a, b)
  - points: 50
