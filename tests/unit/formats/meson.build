unit_tests += [['formats', files('test_formats.c'), [formats]]]
