# Black Friday (KTH Challenge 2015): rolls of a die.
name: kth2015-blackfriday
input:
  - n
  - a[n]
where:
  - 1 <= n <= 100
  - 1 <= a <= 6
