formats_sources += files(
  'arguments.c',
  'dmoj.c',
  'match_cases.c',
  'read.c',
  'read_checker.c',
  'read_keys.c',
  'read_programs.c',
  'read_task.c',
  'values.c',
  'write.c',
  'write_graders.c',
  'write_tools.c',
)
