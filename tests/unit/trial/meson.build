unit_tests += [['compare', files('test_compare.c'), [trial]]]
