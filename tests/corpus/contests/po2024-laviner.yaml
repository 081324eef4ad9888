# Avalanche (Programmeringsolympiaden 2024, final): a tree as parents.
name: laviner
input:
  - N K
  - p[2..N]
where:
  - 1 <= K < N <= 1e5
  - tree(N, parent=p)
  - p[i] < i
subtasks:
  - points: 10
    where: p[i] = i-1
  - points: 10
    where: K = 1; N <= 1000
  - points: 10
    where: N <= 20
  - points: 15
    where: K = 1
  - points: 25
    where: N <= 1000
  - points: 30
