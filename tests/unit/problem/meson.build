unit_tests += [['problem', files('test_problem.c'), [problem]]]
