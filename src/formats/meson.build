formats_sources = files(
  'contest_file.c',
  'contest_read.c',
  'contestants.c',
  'export.c',
  'layout.c',
  'output_files.c',
  'package.c',
  'registry.c',
)
subdir('archive')
subdir('cms')
subdir('common')
subdir('dmoj')
subdir('kattis')
subdir('native')
subdir('plain')
subdir('polygon')
subdir('themis')
subdir('tps')

formats_needs = [problem, language, dependency('libarchive'), dependency('zlib'), dependency('expat'), dependency('libpcre2-8')]
formats = declare_dependency(
  link_with: static_library('formats', formats_sources, dependencies: formats_needs, kwargs: strict),
  dependencies: formats_needs,
)

# `setjudge export` pastes the judge's own comparison into the checkers that it writes.
install_data('../trial/compare_core.h', install_dir: data_dir / 'src/trial')
