# Fire Mountain (Programmeringsolympiaden 2019, online round): a grid with free corners.
# The first three subtasks are left out: one is a single test, and two need a program.
name: eldberget
input:
  - n m k
  - repeat n: g
where:
  - 2 <= n, m <= 100
  - 0 <= k <= 200
  - g in ".#"
  - len(g) = m
  - g[1][1] = "."
  - g[n][m] = "."
subtasks:
  - points: 10
    where: k = 0
  - points: 19
    where: k = 1
  - points: 29
