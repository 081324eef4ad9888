# Tree Hugging (KTH Challenge 2018): as many edges as two trees have.
name: treehugging
input:
  - n
  - repeat 2*n-2: u v
where:
  - 2 <= n <= 1e5
  - 1 <= u < v <= n
