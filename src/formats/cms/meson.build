formats_sources += files(
  'cms.c',
  'codenames.c',
  'find_program.c',
  'gen_file.c',
  'headers.c',
  'keys.c',
  'read.c',
  'read_programs.c',
  'read_scoring.c',
  'read_tests.c',
)
