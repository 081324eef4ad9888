timing_sources = files(
  'contrast.c',
  'growth.c',
  'growth_fit.c',
  'only_wrong.c',
  'record.c',
  'repeat.c',
  'scaling.c',
  'slowdown.c',
  'statistics.c',
)
timing_needs = [judge, search]
timing = declare_dependency(
  link_with: static_library('timing', timing_sources, dependencies: timing_needs, kwargs: strict),
  dependencies: timing_needs,
)
