# Company Queries II (CSES): a tree as a list of bosses, and pairs of employees.
name: company-queries
input:
  - n q
  - e[2..n]
  - repeat q: a b
where:
  - 1 <= n, q <= 2e5
  - tree(n, parent=e)
  - e[i] < i
  - 1 <= a, b <= n
subtasks:
  - points: 33
    where: e[i] = i-1
  - points: 33
    where: e[i] = i/2
  - points: 34
