formats_sources += files(
  'plain.c',
)
