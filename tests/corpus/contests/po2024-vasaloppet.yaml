# Vasaloppet (Programmeringsolympiaden 2024, final): sorted intervals with gaps between them.
name: vasaloppet
input:
  - N T S
  - repeat N: l r
where:
  - 0 <= N <= 1e5
  - 1 <= S <= T <= 1e9
  - 0 <= l < r <= T
  - r[i-1] < l[i]
subtasks:
  - points: 10
    where: N = 1
  - points: 25
    where: N <= 1000
  - points: 30
    where: T <= 1e6
  - points: 35
