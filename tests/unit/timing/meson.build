unit_tests += [['statistics', files('test_statistics.c'), [timing]]]
