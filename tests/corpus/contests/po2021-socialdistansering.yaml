# Social Distancing (Programmeringsolympiaden 2021, final): disjoint intervals that leave enough room.
# The bound on N in the fourth subtask is the official validator's.
name: socialdistansering
input:
  - N M K
  - repeat M: l r
where:
  - 2 <= N <= 1e9
  - 0 <= M <= 1e5
  - N <= K <= 1e12
  - 0 <= l <= r <= K-1
  - disjoint(l, r)
  - sum(r-l+1) <= K-N
subtasks:
  - points: 11
    where: M = 0; N <= 1e6
  - points: 10
    where: N*K*M <= 1e6
  - points: 15
    where: N, M <= 1000; K <= 2000
  - points: 19
    where: N*M <= 1e7; N <= 1e6
  - points: 21
    where: N <= 1e6
  - points: 24
