cli_sources = files(
  'bench.c',
  'cache.c',
  'check.c',
  'dispatch.c',
  'doctor.c',
  'export.c',
  'gen.c',
  'grade.c',
  'guard.c',
  'judge.c',
  'new.c',
  'operands.c',
  'options.c',
  'recognize.c',
  'session.c',
  'stress.c',
  'test_folder.c',
  'validate.c',
)
cli = declare_dependency(
  link_with: static_library('cli', cli_sources, dependencies: [base, report_needs, dependency('libarchive')], kwargs: strict),
  dependencies: [report, formats],
)
