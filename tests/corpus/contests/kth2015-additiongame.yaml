# The Addition Game (KTH Challenge 2015): n values up to n.
name: kth2015-additiongame
input:
  - n
  - a[n]
where:
  - 1 <= n <= 1000
  - 1 <= a <= n
