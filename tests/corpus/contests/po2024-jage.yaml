# Tag (Programmeringsolympiaden 2024, final): events between listed names.
name: jage
input:
  - N M
  - s[N]
  - repeat M: a "tar" b
where:
  - 2 <= N <= 1e5
  - 1 <= M <= 1e5
  - s in "a-z"
  - 1 <= len(s) <= 20
  - distinct(s)
  - a, b in s
  - a != b
repair: po2024-jage/repair.py
subtasks:
  - points: 10
    where: M = 1
  - points: 15
    where: N = 2
  - points: 15
    validator: po2024-jage/joshua.py
  - points: 20
    where: N <= 200
  - points: 40
