# Movie Festival (CSES): intervals that are not empty.
name: movie-festival
input:
  - n
  - repeat n: a b
where:
  - 1 <= n <= 2e5
  - 1 <= a < b <= 1e9
