grammar_sources += files(
  'compile.c',
  'constraints.c',
  'divisors.c',
  'narrow.c',
  'region.c',
  'rules.c',
  'settle.c',
  'solver.c',
)
