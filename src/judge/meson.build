judge_sources = files(
  'answers.c',
  'audit_digests.c',
  'audit_solutions.c',
  'audit_tests.c',
  'build.c',
  'inputs.c',
  'judge.c',
  'plan.c',
  'results.c',
  'run_matrix.c',
  'runs.c',
  'score.c',
  'time_limit_range.c',
  'validate.c',
)
judge_needs = [trial]
judge = declare_dependency(
  link_with: static_library('judge', judge_sources, dependencies: judge_needs, kwargs: strict),
  dependencies: judge_needs,
)
