unit_tests += [['queue', files('test_queue.c'), [engine]]]
