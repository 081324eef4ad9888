unit_tests += [['statistics', files('test_statistics.c'), [timing]]]
unit_tests += [['contrast', files('test_contrast.c'), [timing]]]
