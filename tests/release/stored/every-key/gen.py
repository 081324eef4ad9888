import sys

n, seed = map(int, sys.argv[1:])
print(n)
print(*(seed * i % 10**9 for i in range(1, n + 1)))
