formats_sources += files(
  'tps.c',
)
