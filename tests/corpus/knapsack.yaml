# Knapsack 1 (AtCoder Educational DP Contest, D): no item is heavier than the capacity.
name: knapsack
input:
  - N W
  - repeat N: w v
where:
  - 1 <= N <= 100
  - 1 <= W <= 1e5
  - 1 <= w <= W
  - 1 <= v <= 1e9
