formats_sources += files(
  'json.c',
  'lookup.c',
  'read.c',
  'read_gen_data.c',
  'read_programs.c',
  'read_settings.c',
  'read_solutions.c',
  'read_subtasks.c',
  'read_tests.c',
  'tps.c',
)
