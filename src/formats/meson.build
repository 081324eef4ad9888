formats_sources = files(
  'archive/staging.c',
  'archive/unpack.c',
  'common/emit.c',
  'common/name_table.c',
  'common/pairs.c',
  'common/reader.c',
  'common/tree.c',
  'common/writer.c',
  'common/writer_programs.c',
  'dmoj/dmoj.c',
  'dmoj/match_cases.c',
  'dmoj/read.c',
  'dmoj/read_tools.c',
  'dmoj/write.c',
  'kattis/kattis.c',
  'kattis/lookup.c',
  'kattis/read.c',
  'kattis/read_groups.c',
  'kattis/read_programs.c',
  'kattis/read_scoring.c',
  'kattis/read_submissions.c',
  'kattis/write.c',
  'kattis/write_submissions.c',
  'native/native.c',
  'plain/plain.c',
  'themis/read.c',
  'themis/settings.c',
  'themis/themis.c',
  'themis/write.c',
  'contestants.c',
  'export.c',
  'layout.c',
  'package.c',
  'registry.c',
)
formats_needs = [problem, language, dependency('libarchive'), dependency('zlib'), dependency('expat')]
formats = declare_dependency(
  link_with: static_library('formats', formats_sources, dependencies: formats_needs, kwargs: strict),
  dependencies: formats_needs,
)

# `setjudge export` pastes the judge's own comparison into the checkers that it writes.
install_data('../trial/compare_core.h', install_dir: data_dir / 'src/trial')
