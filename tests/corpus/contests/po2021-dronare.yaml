# Drone Flying (Programmeringsolympiaden 2021, final): a knapsack under a joint bound.
# The bound of 1e5 on N and B is the official validator's.
name: dronare
input:
  - N B W
  - repeat N: e w c
where:
  - 1 <= N, B <= 1e5
  - N*B <= 2e5
  - 1 <= W <= 1000
  - 0 <= e, w <= 1000
  - 0 <= c <= B
subtasks:
  - points: 10
    where: N <= 20
  - points: 20
    where: w = 0
  - points: 20
    where: c[i] = c[i-1]
  - points: 50
