# Box and Arrow Diagram (KTH Challenge 2022): arrows that are each removed at most once.
# The bound v <= M is the official validator's, and is not in the statement.
name: boxarrowdiagram
input:
  - N M
  - repeat M: u v
  - Q
  - repeat Q: op=1 x | op=2 y
where:
  - 1 <= N, M, Q <= 2e5
  - 1 <= u, v, y <= N
  - v <= M
  - 1 <= x <= M
  - distinct(x)
