base_sources = files(
  'arena.c',
  'buffer.c',
  'digest.c',
  'error.c',
  'fatal.c',
  'file.c',
  'file_digest.c',
  'install.c',
  'memory.c',
  'number.c',
  'pages.c',
  'path.c',
  'reader_language.c',
  'slice.c',
  'text.c',
  'translate.c',
  'translation/catalogue.c',
  'translation/format_match.c',
  'wire.c',
  'yaml.c',
  'yaml_node.c',
)
base_needs = [
  dependency('libutf8proc'),
  dependency('libxxhash'),
  dependency('yaml-0.1'),
  cc.find_library('m'),
]
base = declare_dependency(
  link_with: static_library('base', base_sources, dependencies: base_needs, kwargs: strict),
  dependencies: base_needs,
  include_directories: includes,
)
