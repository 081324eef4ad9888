# Protein Synthesis (Programmeringsolympiaden 2024, online round): a text that the listed words can build.
# That the text can be built is left out, as in the contest's validator: it needs a program.
name: proteinsyntes
input:
  - n
  - t
  - m
  - repeat m: w
where:
  - 1 <= n <= 1e5
  - t, w in "a-z"
  - len(t) = n
  - 1 <= m <= 1e6
  - 1 <= len(w)
  - sum(len(w)) <= 1e6
subtasks:
  - points: 10
    where: n <= 20; m <= 5
  - points: 20
    where: n, m <= 100
  - points: 30
    where: m <= 100
  - points: 40
