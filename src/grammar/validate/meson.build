grammar_sources += files(
  'check.c',
  'explain.c',
  'promise.c',
  'read.c',
  'read_pieces.c',
  'scan.c',
  'store.c',
)
