unit_tests += [['machine', files('test_machine.c'), [machine]]]
