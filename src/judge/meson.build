judge_sources = files(
  'audit/digests.c',
  'audit/shares.c',
  'audit/solutions.c',
  'audit/tests.c',
  'build_plan.c',
  'judge.c',
  'results.c',
  'stages/answers.c',
  'stages/build.c',
  'stages/choose.c',
  'stages/fill.c',
  'stages/inputs.c',
  'stages/judging.c',
  'stages/plan.c',
  'stages/run_matrix.c',
  'stages/runs.c',
  'stages/score.c',
  'stages/shortfalls.c',
  'stages/variety.c',
  'test_run.c',
  'time_limit_range.c',
  'validate.c',
)
judge_needs = [trial]
judge = declare_dependency(
  link_with: static_library('judge', judge_sources, dependencies: judge_needs, kwargs: strict),
  dependencies: judge_needs,
)
