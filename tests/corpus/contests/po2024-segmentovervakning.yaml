# Segment Monitoring (Programmeringsolympiaden 2024, online round): segments that come and go, each id once.
# The second subtask needs a program, and is left out.
name: segmentovervakning
input:
  - a b
  - q
  - repeat q: op="+" id l r | op="-" id
where:
  - 1 <= a < b <= 1e9
  - 1 <= q <= 2e5
  - 1 <= id <= 1e6
  - 1 <= l < r <= 1e9
  - present(id, add="+", remove="-", unique)
  - occurrences(id) <= 2
subtasks:
  - points: 10
    where: q <= 2
  - points: 20
    where: q <= 100
  - points: 25
    where: q <= 2000
  - points: 35
