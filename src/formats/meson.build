formats_sources = files(
  'archive.c',
  'package.c',
  'pairs.c',
  'plain.c',
  'readers.c',
  'tree.c',
)
formats_needs = [problem, dependency('libarchive'), dependency('zlib'), dependency('expat')]
formats = declare_dependency(
  link_with: static_library('formats', formats_sources, dependencies: formats_needs, kwargs: strict),
  dependencies: formats_needs,
)
