# Car Game (KTH Challenge 2013): a dictionary, then licence plates.
name: kth2013-cargame
input:
  - N M
  - repeat N: word
  - repeat M: plate
where:
  - 1 <= N <= 5000
  - 1 <= M <= 10000
  - word in "a-z"
  - 1 <= len(word) <= 100
  - plate in "A-Z"
  - len(plate) = 3
