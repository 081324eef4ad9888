formats_sources += files(
  'polygon.c',
)
