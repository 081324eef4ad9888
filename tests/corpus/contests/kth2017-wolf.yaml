# Wolf (KTH Challenge 2017): a hand of distinct cards.
name: kth2017-wolf
input:
  - n
  - repeat n: rank suit
where:
  - 0 <= n <= 52
  - 1 <= rank <= 13
  - suit in "CDHS"
  - len(suit) = 1
  - distinct(rank, suit)
