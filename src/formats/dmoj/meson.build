formats_sources += files(
  'dmoj.c',
  'match_cases.c',
  'read.c',
  'read_keys.c',
  'read_tools.c',
  'write.c',
)
