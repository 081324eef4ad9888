timing_sources = files(
  'growth.c',
  'repeat.c',
  'scaling.c',
  'statistics.c',
)
timing_needs = [judge, search]
timing = declare_dependency(
  link_with: static_library('timing', timing_sources, dependencies: timing_needs, kwargs: strict),
  dependencies: timing_needs,
)
