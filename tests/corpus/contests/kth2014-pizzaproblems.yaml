# Pizza Problems (KTH Challenge 2014): lists of signed words, two thirds of which can be met.
name: kth2014-pizzaproblems
input:
  - N
  - repeat N: w wish[w]
where:
  - 1 <= N <= 10000
  - 1 <= w <= 30
  - wish matches "[-+][a-z]{1,15}"
repair: kth2014-pizzaproblems/repair.cpp
validator: kth2014-pizzaproblems/valid.cpp
