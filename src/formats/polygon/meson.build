formats_sources += files(
  'polygon.c',
  'read.c',
  'read_contest.c',
  'read_groups.c',
  'read_keys.c',
  'read_programs.c',
  'read_resources.c',
  'read_solutions.c',
  'read_tests.c',
  'sources.c',
)
