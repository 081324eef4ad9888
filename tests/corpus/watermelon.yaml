# Watermelon (Codeforces 4A): one small number.
name: watermelon
input:
  - w
where:
  - 1 <= w <= 100
