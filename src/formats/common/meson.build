formats_sources += files(
  'emit.c',
  'name_finder.c',
  'name_table.c',
  'pairs.c',
  'programs.c',
  'reader.c',
  'tree.c',
  'unused.c',
  'writer.c',
  'writer_programs.c',
  'xml.c',
)
