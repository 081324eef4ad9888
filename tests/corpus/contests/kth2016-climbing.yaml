# Climbing (KTH Challenge 2016): prerequisites, and a plan of pegs that obeys them.
name: kth2016-climbing
input:
  - n
  - repeat n: p x[p]
  - t
  - repeat t: point
where:
  - 1 <= n <= t <= 1000
  - 0 <= p < i
  - 1 <= x < n
  - distinct(x)
  - 1 <= point <= n
repair: kth2016-climbing/repair.py
validator: kth2016-climbing/valid.py
