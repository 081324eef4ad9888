trial_sources = files(
  'admit.c',
  'checker.c',
  'compare.c',
  'draw.c',
  'excerpt.c',
  'outcome.c',
  'ruling.c',
  'stated_shares.c',
  'tasks/batch.c',
  'tasks/communication.c',
  'tasks/evaluate.c',
  'tasks/interactive.c',
  'tasks/output_only.c',
  'tasks/task_type.c',
  'testlib_report.c',
  'told_subtask.c',
  'tool.c',
  'trial.c',
  'trial_wire.c',
)
trial_needs = [engine]
trial = declare_dependency(
  link_with: static_library('trial', trial_sources, dependencies: trial_needs, kwargs: strict),
  dependencies: trial_needs,
)
