# Fire Hydrant (Programmeringsolympiaden 2024, online round): different squares of a grid.
name: brandpost
input:
  - w h n
  - repeat n: x y
where:
  - 1 <= w, h <= 1000
  - w*h >= 2
  - 1 <= n <= 20000
  - 1 <= x <= w
  - 1 <= y <= h
  - distinct(x, y)
subtasks:
  - points: 10
    where: w, h <= 10; n = 1; x = 1; y = 1
  - points: 15
    where: w, h, n <= 50
  - points: 17
    where: w, h <= 100; n <= 200
  - points: 27
    where: w, h <= 150
  - points: 31
