# The input descriptions whose generated tests are pinned. README.md explains the keys.

singles:
  input: [a b c, d]
  where: 1 <= a <= b <= 10^18; -2^62 <= c < 2^62; d in {1, 2, 5, 40}
  also: [{shape: {a: min, b: max}}, {shape: {"a, c": log}}]
arithmetic:
  input: [a b, c d e]
  where: 1 <= a, b <= 1_000; a != b; min(a, b) <= c <= max(a, b) + 10^9+7; abs(d) <= a*b; 0 <= e <= b/2
pasted:
  input: [n, "a[2n]", s]
  where: 1 ≤ n ⩽ 10²; −10⁵ \le a ≤ 2·10⁵; s in “ab”; |s| == n
array:
  input: [n, "a[n]"]
  where: 1 <= n <= 300; -1e9 <= a <= 1e9
  each: [a, n]
  also: [{where: "n = 17; a % 2 = 0", shape: sorted}, {shape: {n: min, a: max}}]
narrow-values:
  input: [n, "a[n]", "b[0..n]"]
  where: 1 <= n <= 199; n % 2 = 1; 0 <= a <= 3; b in {-1, 4, 9}
decimals:
  input: [n, "repeat n: x y p"]
  where: 1 <= n <= 100; -1e4 <= x, y <= 1e4; decimals(x, y) <= 6; 0 < p <= 0.5; decimals(p) = 2
distinct:
  input: [n, "a[n]", "b[n-1]"]
  where: 2 <= n <= 200; 1 <= a <= 1e12; 1 <= b <= n; distinct(a); distinct(b)
distinct-tuples:
  input: [n, "repeat n: x y"]
  where: 2 <= n <= 200; -1e9 <= x, y <= 1e9; distinct(x, y)
  subtasks: [{points: 50, where: "0 <= x, y < 16"}, {points: 50}]
  also: [{subtask: 1}, {subtask: 1, shape: min}, {subtask: 1, shape: {x: sorted, y: high}}]
permutation:
  input: [n, "p[n]"]
  where: 1 <= n <= 300; permutation(p)
ordered:
  input: [n, "a[n]", "b[n]", "c[n]", "d[n]"]
  where: 1 <= n <= 100; 1 <= a, b, c, d <= 1e6; sorted(a); increasing(b); nonincreasing(c); decreasing(d)
elementwise:
  input: [n, "low[n]", "high[n]"]
  where: 1 <= n <= 150; 0 <= low, high <= 1e9; low[i] <= high[i]; high[i-1] < high[i]
by-index:
  input: [n, "a[n]", k]
  where: 1 <= n <= 150; 0 <= a[i] <= i; 0 <= k <= 150; k <= a[n]
two-arrays:
  input: [n m, "a[n]", "b[m]"]
  where: 1 <= n, m <= 100; 1 <= a, b <= 1e9; a != b
  subtasks: [{points: 50, where: a <= b}, {points: 50}]
aggregates:
  input: [n m, "a[n]", "q[m]", k]
  where: 1 <= n, m <= 100; 1 <= a <= 1e3; sum(a) <= 2e4; 1 <= q <= sum(a); min(a) <= k <= max(a)
ranges:
  input: [n q, "a[n]", "repeat q: l r"]
  where: 1 <= n, q <= 150; 1 <= a <= 1e9; 1 <= l <= r <= n
  subtasks: [{points: 30, where: sorted(a)}, {points: 30, where: r - l <= 10}, {points: 40}]
  also:
    - {shape: {a: few, "l, r": long}}
    - {shape: {a: log, l: short, n: max, q: low}}
    - {subtask: 1, shape: extremes}
    - {subtask: 2, shape: long}
strict-ranges:
  input: [n, "repeat n: a b"]
  where: 1 <= n <= 150; 1 <= a < b <= 1e9
number-tags:
  input: [n q, "x[n]", "repeat q: op=1 a b u | op=2 k"]
  where: 1 <= n, q <= 150; 1 <= x, u <= 1e9; 1 <= a <= b <= n; 1 <= k <= n
  subtasks: [{points: 30, where: op = 2}, {points: 30, where: a = b}, {points: 40}]
  each: [op]
word-tags:
  input: [n q, "a[n]", 'repeat q: op="SET" p x | op="SUM" l r | op="GET" p']
  where: 1 <= n, q <= 150; 1 <= p <= n; -1 <= a, x <= 1; decimals(x) <= 3; 1 <= l <= r <= n
  also: [{where: op = "SUM", shape: short}, {where: op != "SET", shape: log}]
matrix:
  input: [h w, "repeat h: a[w]"]
  where: 1 <= h, w; h*w <= 400; 0 <= a <= 1000
  each: [h]
triangle:
  input: [n, "repeat n: a[i]"]
  where: 2 <= n <= 25; 0 <= a <= 99
cases:
  input: [T, {repeat T: [N K, "a[N]"]}]
  where: 1 <= T <= 30; 1 <= K <= N; sum(N) <= 400; 1 <= a <= N; distinct(a)
  each: [N, T]
nested-cases:
  input: [t, {repeat t: [n m, "repeat n: a[m]"]}]
  where: 1 <= t <= 10; 1 <= n, m <= 20; sum(n*m) <= 400; 0 <= a <= 1000
lists:
  input: [M, "repeat M: k c[k]"]
  where: 1 <= M <= 50; 1 <= k <= 100; sum(k) <= 300; 1 <= c <= 100; distinct(c)
strings:
  input: [s, t]
  where: s, t in "a-z0-9"; 1 <= len(s), len(t) <= 300
  subtasks: [{points: 50, where: 's, t in "ab"; len(t) <= len(s)'}, {points: 50}]
  each: [len(s)]
  also: [{shape: {s: palindrome, t: periodic, len(t): log}}, {subtask: 1, shape: few}]
digits:
  input: [K, "d[len(K)]"]
  where: K in "0-9"; K[1] in "1-9"; K[len(K)] in "13579"; 1 <= len(K) <= 150; 1 <= d <= 9
spaced-text:
  input: [n, "repeat n: k s"]
  where: 1 <= n <= 20; 1 <= k <= 9; s in "a-c -"; 0 <= len(s) <= 20
counted-characters:
  input: [t, {repeat t: [n, s]}]
  where: 1 <= t <= 10; 2 <= n <= 50; n % 2 = 0; s in "()"; len(s) = n; count(s, "(") = n/2
grid:
  input: [h w, "repeat h: g"]
  where: 2 <= h, w <= 20; g in ".#AB"; len(g) = w; count(g, "A") = 1; count(g, "B") = 1; count(g, ".") >= 1
distinct-words:
  input: [k, "repeat k: w"]
  where: 1 <= k <= 50; w in "a-z"; sum(len(w)) <= 500; distinct(w)
sorted-words:
  input: [n, "w[n]"]
  where: 1 <= n <= 50; w in "a-z"; 1 <= len(w) <= 8; sorted(w)
tree:
  input: [n, "repeat n-1: u v w"]
  where: 1 <= n <= 150; 0 <= w <= 1e6; tree(n, u, v)
  subtasks: [{points: 30, where: v = u+1}, {points: 30, where: u = 1}, {points: 40}]
  also:
    - {shape: {u: caterpillar, w: extremes}}
    - {shape: {"u, v": broom, n: log}}
    - {where: u < v, shape: deep}
    - {subtask: 1, shape: sorted}
    - {subtask: 2, shape: few}
tree-from-zero:
  input: [t, {repeat t: [n, "repeat n-1: u v"]}]
  where: 1 <= t <= 10; 1 <= n; sum(n) <= 200; tree(n, u, v, from=0)
  also: [{where: u = i-1; v = i}]
parents:
  input: [n, "p[2..n]"]
  where: 1 <= n <= 200; tree(n, parent=p); p[i] < i
  subtasks: [{points: 30, where: "p[i] = i/2"}, {points: 70}]
parents-with-root:
  input: [n, "p[n]"]
  where: 1 <= n <= 200; tree(n, parent=p)
neighbours:
  input: [n, "repeat n: d c[d]"]
  where: 2 <= n <= 150; tree(n, adj=c)
  subtasks: [{points: 30, where: d <= 3}, {points: 70}]
  also: [{subtask: 1, shape: random}, {subtask: 1, shape: binary}]
multigraph:
  input: [n m, "repeat m: u v"]
  where: 2 <= n <= 100; 0 <= m <= 200; graph(n, u, v)
simple-graph:
  input: [n m, "repeat m: u v w"]
  where: 2 <= n <= 100; m <= 200; 1 <= w <= 1e9; graph(n, u, v, connected, simple)
  subtasks:
    - {points: 20, where: n <= 15; m = n*(n-1)/2}
    - {points: 20, where: u < v}
    - {points: 60}
  also:
    - {shape: {u: path, w: log}}
    - {where: m = n-1; v = u+1, shape: few}
    - {subtask: 1, shape: max}
    - {subtask: 2, shape: star}
directed-graph:
  input: [n m, "repeat m: u v"]
  where: 1 <= n <= 100; 1 <= m <= 200; graph(n, u, v, directed, connected, from=0)
dag:
  input: [n m, "repeat m: u v"]
  where: 2 <= n <= 100; 1 <= m <= 200; graph(n, u, v, directed, acyclic, simple)
forest:
  input: [n m, "repeat m: u v"]
  where: 2 <= n <= 150; 0 <= m; graph(n, u, v, acyclic)
  except: [dense] # the release gives 17 vertices of 150
