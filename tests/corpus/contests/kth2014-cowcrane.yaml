# Cow Crane (KTH Challenge 2014): two moves and their deadlines.
name: kth2014-cowcrane
input:
  - m l
  - M L
  - tm tl
where:
  - -1e8 <= m, l, M, L <= 1e8
  - 1 <= tm, tl <= 1e8
  - m != M
  - l != L
