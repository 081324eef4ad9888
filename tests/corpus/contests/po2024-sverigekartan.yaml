# Map of Sweden (Programmeringsolympiaden 2024, online round): a grid, and different squares of water in it.
# The first subtask is a single test, and is left out.
name: sverigekartan
input:
  - r
  - c
  - u
  - repeat r: g
  - repeat u: y x
where:
  - 1 <= r, c <= 500
  - 0 <= u <= 1e5
  - g in ".#S"
  - len(g) = c
  - count(g, "S") = 1
  - u <= count(g, ".")
  - 1 <= y <= r
  - 1 <= x <= c
  - g[y][x] = "."
  - distinct(y, x)
subtasks:
  - points: 13
    where: r = 1; u = 0
  - points: 9
    where: r = 1
  - points: 26
    where: u = 0
  - points: 13
    where: r, c <= 10
  - points: 19
