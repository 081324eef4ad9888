unit_tests += [['mutants', files('test_mutants.c'), [search]]]
