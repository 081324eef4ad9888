# The Triangle (IOI 1994): each row is one longer than the last.
name: triangle
input:
  - n
  - repeat n: a[i]
where:
  - 2 <= n <= 100
  - 0 <= a <= 99
