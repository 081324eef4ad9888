# Emergency Exit (KTH Challenge 2022): a walled map with one door.
name: emergencyexit
input:
  - N M
  - repeat N: row
where:
  - 3 <= N, M <= 100
  - row in ".#P"
  - len(row) = M
  - 1 <= count(row, "P") <= 100
  - count(border(row), ".P") = 1
