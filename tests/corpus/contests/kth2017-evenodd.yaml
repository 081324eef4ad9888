# EvenOdd (KTH Challenge 2017): a range of large numbers.
name: kth2017-evenodd
input:
  - L R
where:
  - 1 <= L <= R <= 1e18
