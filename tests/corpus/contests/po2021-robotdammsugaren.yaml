# Robot Vacuum (Programmeringsolympiaden 2021, online round): moves, and a walled grid with one start.
# The first subtask is a single test, and is left out.
name: robotdammsugaren
input:
  - r c n
  - s
  - repeat r: g
where:
  - 3 <= r, c <= 2000
  - 1 <= n <= 2000
  - s in "<>^v"
  - len(s) = n
  - g in ".#O"
  - len(g) = c
  - count(g, "O") = 1
  - count(border(g), ".O") = 0
subtasks:
  - points: 20
    where: r = 3
  - points: 30
    where: r*c*n <= 1000
  - points: 30
