trial_sources = files(
  'checker.c',
  'compare.c',
  'outcome.c',
  'tool.c',
  'trial.c',
  'trial_wire.c',
)
trial_needs = [engine]
trial = declare_dependency(
  link_with: static_library('trial', trial_sources, dependencies: trial_needs, kwargs: strict),
  dependencies: trial_needs,
)
