# Tree Diameter (CSES): a tree as a list of edges.
name: tree-diameter
input:
  - n
  - repeat n-1: a b
where:
  - 1 <= n <= 2e5
  - tree(n, a, b)
subtasks:
  - points: 33
    where: b = a+1
  - points: 33
    where: a = 1
  - points: 34
