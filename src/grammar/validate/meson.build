grammar_sources += files(
  'check.c',
  'explain.c',
  'read.c',
  'scan.c',
)
