# Racetrack (KTH Challenge 2016): lap times in order, with counts of laps.
name: kth2016-racetrack
input:
  - n
  - repeat n: t c
where:
  - 1 <= n <= 5000
  - 1 <= t <= 1e6
  - sorted(t)
  - 1 <= c <= 1000
