executable('parts', 'parts.c', dependencies: judge, kwargs: strict)
executable('simulate', 'simulate.c', dependencies: judge, kwargs: strict)
executable('absorb', 'absorb.c', dependencies: cluster, kwargs: strict)
