grammar_sources += files(
  'check.c',
  'explain.c',
  'read.c',
  'read_pieces.c',
  'scan.c',
)
