# Kiki and Boba (Programmeringsolympiaden 2024, online round): one word.
name: kikiboba
input:
  - s
where:
  - s in "a-z"
  - 1 <= len(s) <= 100
subtasks:
  - points: 20
    where: len(s) = 1
  - points: 50
    where: count(s, "bk") >= 1; count(s, "b") = 0 or count(s, "k") = 0
  - points: 30
