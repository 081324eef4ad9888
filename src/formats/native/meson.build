formats_sources += files(
  'native.c',
)
