unit_tests += [['compare', files('test_compare.c'), [trial]]]
unit_tests += [['excerpt', files('test_excerpt.c'), [trial]]]
