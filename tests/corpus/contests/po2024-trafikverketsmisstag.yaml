# Trafikverket's Mistake (Programmeringsolympiaden 2024, final): a tree and trips from distinct vertices.
name: trafikverketsmisstag
input:
  - N C
  - repeat N-1: a b
  - repeat C: W H
where:
  - 1 <= C <= N <= 2e5
  - tree(N, a, b)
  - 1 <= W, H <= N
  - distinct(W)
subtasks:
  - points: 5
    where: C <= 8; N <= 100
  - points: 10
    where: N <= 100
  - points: 10
    where: N <= 4000; diameter(a, b) < 50
  - points: 25
    where: N <= 4000
  - points: 50
