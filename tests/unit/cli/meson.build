unit_tests += [['abbreviations', files('test_abbreviations.c'), [cli]]]
