# Kangaroo Words (Programmeringsolympiaden 2021, online round): a word, and a list of other words.
# The second and fourth subtasks need a program, and are left out.
name: kanguruord
input:
  - s
  - n
  - repeat n: w
where:
  - s, w in "a-z"
  - 1 <= len(s) <= 1e5
  - 1 <= n <= 1e5
  - 1 <= len(w)
  - sum(len(w)) <= 5e5
  - distinct(w)
  - w != s
subtasks:
  - points: 20
    where: n, len(s) <= 100; sum(len(w)) <= 100
  - points: 20
    where: n, len(s) <= 1000
  - points: 20
