# Letter Optimisation (Programmeringsolympiaden 2019, online round): shares of a flow through an acyclic graph.
# The third subtask is left out: `min(j) > i` states it, but is met only by chance.
name: brevoptimering
input:
  - n
  - repeat n: c k (j w)[k]
where:
  - 1 <= n <= 1e5
  - 0 <= c <= 1e5
  - 0 <= k <= min(n-1, 100)
  - sum(k) <= 1e5
  - 1 <= w <= 100
  - sum(w) = 100 * min(k, 1)
  - graph(n, adj=j, directed, acyclic, simple)
repair: po2019-brevoptimering/margin.py --repair
validator: po2019-brevoptimering/margin.py
subtasks:
  - points: 12
    where: k <= 1; degree(j) <= 1
  - points: 17
    where: degree(j) <= 1; degree(j, at=1) = 0; sum(k) = n-1
  - points: 25
    where: n <= 10; sum(k) <= 10
  - points: 25
