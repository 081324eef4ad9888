# Restaurant Bribes (KTH Challenge 2017): a simple graph, and distinct vertices with prices.
name: kth2017-restaurantbribes
input:
  - n m k
  - repeat m: u v
  - repeat k: id a
where:
  - 1 <= n <= 1e5
  - 0 <= m <= 1e5
  - 0 <= k <= n
  - graph(n, u, v, simple)
  - 1 <= id <= n
  - distinct(id)
  - 1 <= a <= 1000
