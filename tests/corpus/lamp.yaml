# Lamp (AtCoder ABC 129 D): a map with at least one free square.
name: lamp
input:
  - H W
  - repeat H: S
where:
  - 1 <= H, W <= 2000
  - S in "#."
  - len(S) = W
  - count(S, ".") >= 1
subtasks:
  - points: 50
    where: H*W <= 1e4
  - points: 50
