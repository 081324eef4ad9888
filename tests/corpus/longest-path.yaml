# Longest Path (AtCoder Educational DP Contest, G): a directed graph without cycles.
name: longest-path
input:
  - N M
  - repeat M: x y
where:
  - 2 <= N <= 1e5
  - 1 <= M <= 1e5
  - graph(N, x, y, directed, acyclic, simple)
