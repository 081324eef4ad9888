formats_sources += files(
  'kattis.c',
  'lookup.c',
  'read.c',
  'read_groups.c',
  'read_includes.c',
  'read_keys.c',
  'read_programs.c',
  'read_scoring.c',
  'read_submissions.c',
  'write.c',
  'write_includes.c',
  'write_submissions.c',
)
