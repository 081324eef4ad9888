# Squirrel in a Tree (Programmeringsolympiaden 2021, final): a tree with marked vertices.
name: ekorren
input:
  - N K
  - nut[K]
  - repeat N-1: a b
where:
  - 1 <= K <= N <= 1e5
  - 1 <= nut <= N
  - distinct(nut)
  - tree(N, a, b)
subtasks:
  - points: 20
    where: a = i; b = i+1
  - points: 40
    where: N <= 1000
  - points: 40
