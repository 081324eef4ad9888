# Vaccines (Programmeringsolympiaden 2021, final): daily counts and places in a queue.
name: vaccin
input:
  - N Q
  - k[N]
  - p[Q]
where:
  - 1 <= N, Q <= 1e5
  - 0 <= k <= 15
  - 0 <= p <= 1e6
subtasks:
  - points: 50
    where: Q = 1; N <= 100
  - points: 50
