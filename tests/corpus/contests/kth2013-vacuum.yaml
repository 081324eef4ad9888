# Vacuum Tubes (KTH Challenge 2013): two gaps and a list of lengths.
name: kth2013-vacuum
input:
  - L1 L2 N
  - repeat N: tube
where:
  - 1 <= L1, L2 <= 10000
  - 4 <= N <= 2000
  - 1 <= tube <= 10000
