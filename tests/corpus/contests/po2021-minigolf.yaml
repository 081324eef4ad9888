# Mini-golf (Programmeringsolympiaden 2021, final): a map whose hole can be reached.
name: minigolf
input:
  - R C K
  - repeat R: row
where:
  - 1 <= R, C
  - R*C <= 1e6
  - 1 <= K <= 1e6
  - row in ".#SG"
  - len(row) = C
  - count(row, "S") = 1
  - count(row, "G") = 1
  - reaches(row, "S", "G", wall="#")
subtasks:
  - points: 8
    where: count(row, "#") = 0
  - points: 18
    where: R = 2
  - points: 22
    where: R, C, K <= 100
  - points: 25
    where: R, C <= K
  - points: 27
