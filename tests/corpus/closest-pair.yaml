# Minimum Euclidean Distance (CSES): points that all differ.
name: closest-pair
input:
  - n
  - repeat n: x y
where:
  - 2 <= n <= 2e5
  - -1e9 <= x, y <= 1e9
  - distinct(x, y)
subtasks:
  - points: 50
    where: n <= 400; 0 <= x, y < 20
  - points: 50
