# Cars (KTH Challenge 2018): moving rectangles.
# The last four facts keep the cars apart at the start, one for each pair of axes that they drive along.
name: cars
input:
  - t
  - d1 x1 y1 s1 w1 l1
  - d2 x2 y2 s2 w2 l2
where:
  - 1 <= t <= 1e4
  - d1, d2 in "NESW"
  - len(d1), len(d2) = 1
  - 0 <= x1, y1, x2, y2 <= 1e4
  - 1 <= s1, w1, l1, s2, w2, l2 <= 1e4
  - d1 = "E" or d1 = "W" or d2 = "E" or d2 = "W" or 2*abs(x1-x2) >= w1+w2 or 2*abs(y1-y2) >= l1+l2
  - d1 = "E" or d1 = "W" or d2 = "N" or d2 = "S" or 2*abs(x1-x2) >= w1+l2 or 2*abs(y1-y2) >= l1+w2
  - d1 = "N" or d1 = "S" or d2 = "E" or d2 = "W" or 2*abs(x1-x2) >= l1+w2 or 2*abs(y1-y2) >= w1+l2
  - d1 = "N" or d1 = "S" or d2 = "N" or d2 = "S" or 2*abs(x1-x2) >= l1+l2 or 2*abs(y1-y2) >= w1+w2
