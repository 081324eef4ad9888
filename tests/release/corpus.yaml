# Formats of well-known tasks at their real bounds, whose default plan is pinned.
# They are copies, so that an edit of tests/corpus does not move the pin.

candidates:
  input:
    - N M
    - repeat M: a b c
  where:
    - 2 <= N <= 100
    - N-1 <= M <= min(N*(N-1)/2, 1000)
    - 1 <= c <= 1000
    - graph(N, a, b, connected, simple)
  subtasks:
    - points: 33
      where: M = N*(N-1)/2
    - points: 33
      where: a < b
    - points: 34
coins:
  input:
    - N
    - p[N]
  where:
    - 1 <= N <= 2999
    - N % 2 = 1
    - 0 < p < 1
    - decimals(p) = 2
digit-sum:
  input:
    - K
    - D
  where:
    - K in "0-9"
    - K[1] in "1-9"
    - 1 <= len(K) <= 10000
    - 1 <= D <= 100
dijkstra:
  input:
    - n m
    - repeat m: a b w
  where:
    - 2 <= n <= 1e5
    - 0 <= m <= 1e5
    - 1 <= w <= 1e6
    - graph(n, a, b)
freckles:
  input:
    - T
    - repeat T:
        - n
        - repeat n: x y
  where:
    - 1 <= T <= 10
    - 1 <= n <= 1000
    - -1e4 <= x, y <= 1e4
    - decimals(x, y) <= 6
frog-3:
  input:
    - N C
    - h[N]
  where:
    - 2 <= N <= 2e5
    - 1 <= C <= 1e12
    - 1 <= h <= 1e6
    - increasing(h)
knapsack:
  input:
    - N W
    - repeat N: w v
  where:
    - 1 <= N <= 100
    - 1 <= W <= 1e5
    - 1 <= w <= W
    - 1 <= v <= 1e9
labyrinth:
  input:
    - n m
    - repeat n: row
  where:
    - 1 <= n, m <= 1000
    - row in ".#AB"
    - len(row) = m
    - count(row, "A") = 1
    - count(row, "B") = 1
lcs:
  input:
    - s
    - t
  where:
    - s, t in "a-z"
    - 1 <= len(s), len(t) <= 3000
  subtasks:
    - points: 50
      where: s, t in "ab"
    - points: 50
matching:
  input:
    - N
    - repeat N: a[N]
  where:
    - 1 <= N <= 21
    - a in {0, 1}
move-brackets:
  input:
    - t
    - repeat t:
        - n
        - s
  where:
    - 1 <= t <= 2000
    - 2 <= n <= 50
    - n % 2 = 0
    - s in "()"
    - len(s) = n
    - count(s, "(") = n/2
polygon-area:
  input:
    - n
    - repeat n: x y
  where:
    - 3 <= n <= 1000
    - -1e9 <= x, y <= 1e9
    - distinct(x, y)
theatre-square:
  input:
    - n m a
  where:
    - 1 <= n, m, a <= 10^9
triangle:
  input:
    - n
    - repeat n: a[i]
  where:
    - 2 <= n <= 100
    - 0 <= a <= 99
watermelon:
  input:
    - w
  where:
    - 1 <= w <= 100
word-combinations:
  input:
    - s
    - k
    - repeat k: w
  where:
    - s, w in "a-z"
    - 1 <= len(s) <= 5000
    - 1 <= k <= 1e5
    - sum(len(w)) <= 1e6
    - distinct(w)
