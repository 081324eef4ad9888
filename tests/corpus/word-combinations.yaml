# Word Combinations (CSES): a text, and different words of bounded total length.
name: word-combinations
input:
  - s
  - k
  - repeat k: w
where:
  - s, w in "a-z"
  - 1 <= len(s) <= 5000
  - 1 <= k <= 1e5
  - sum(len(w)) <= 1e6
  - distinct(w)
