grammar_sources += files(
  'bounds_coverage.c',
  'plan.c',
)
