# LCS (AtCoder Educational DP Contest, F): two words.
name: lcs
input:
  - s
  - t
where:
  - s, t in "a-z"
  - 1 <= len(s), len(t) <= 3000
subtasks:
  - points: 50
    where: s, t in "ab"
  - points: 50
