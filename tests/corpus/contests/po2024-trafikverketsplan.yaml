# The Road Plan (Programmeringsolympiaden 2024, online round): a tree and pairs of its vertices.
name: trafikverketsplan
input:
  - n
  - repeat n-1: a b
  - q
  - repeat q: s t
where:
  - 1 <= n <= 3e5
  - 1 <= q <= 1e5
  - 1 <= s, t <= n
  - tree(n, a, b)
subtasks:
  - points: 10
    where: n, q <= 1000
  - points: 10
    where: t = 1
  - points: 10
    where: abs(a-b) = 1
  - points: 25
    where: max(a, b)/2 = min(a, b)
  - points: 15
    where: n <= 5e4
  - points: 30
