# nnnnn (KTH Challenge 2016): a number times its count of digits, up to a million digits long.
name: kth2016-nnnnn
input:
  - L
where:
  - L matches "0|[1-9][0-9]*"
  - 1 <= len(L) <= 1e6
repair: kth2016-nnnnn/repair.py
validator: kth2016-nnnnn/valid.py
