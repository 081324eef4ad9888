# Floor Area (Programmeringsolympiaden 2024, final): a string of moves and a square.
name: golvyta
input:
  - K
  - s
  - r c
where:
  - 1 <= K <= 3e5
  - s in "<>^v"
  - len(s) = K
  - 0 <= r, c < 3e5
subtasks:
  - points: 15
    where: s in ">v"
  - points: 30
    where: K <= 100
  - points: 20
    where: K <= 5000
  - points: 35
