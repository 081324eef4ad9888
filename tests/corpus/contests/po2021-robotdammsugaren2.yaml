# Robot Vacuum 2 (Programmeringsolympiaden 2021, online round): a numbered test with a walled grid.
name: robotdammsugaren2
input:
  - t
  - r c n
  - repeat r: g
where:
  - 0 <= t <= 10
  - 3 <= r, c <= 2000
  - 1 <= n <= 2000
  - g in ".#O"
  - len(g) = c
  - count(g, "O") = 1
  - count(border(g), ".O") = 0
