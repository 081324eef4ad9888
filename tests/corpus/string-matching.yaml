# String Matching (CSES): a text and a pattern.
name: string-matching
input:
  - s
  - p
where:
  - s, p in "a-z"
  - 1 <= len(s), len(p) <= 1e6
subtasks:
  - points: 50
    where: len(p) <= len(s) <= 1000
  - points: 50
