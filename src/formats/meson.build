formats_sources = files(
  'archive.c',
  'dmoj_cases.c',
  'dmoj_read.c',
  'dmoj_tools.c',
  'kattis_groups.c',
  'kattis_programs.c',
  'kattis_read.c',
  'kattis_scoring.c',
  'layout.c',
  'names.c',
  'package.c',
  'pairs.c',
  'plain.c',
  'readers.c',
  'themis_read.c',
  'themis_settings.c',
  'tree.c',
)
formats_needs = [problem, dependency('libarchive'), dependency('zlib'), dependency('expat')]
formats = declare_dependency(
  link_with: static_library('formats', formats_sources, dependencies: formats_needs, kwargs: strict),
  dependencies: formats_needs,
)
