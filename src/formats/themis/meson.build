formats_sources += files(
  'read.c',
  'settings.c',
  'themis.c',
  'write.c',
)
