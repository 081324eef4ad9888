grammar_sources += files(
  'bounds_coverage.c',
  'choice.c',
  'plan.c',
)
