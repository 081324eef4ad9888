formats_sources += files(
  'staging.c',
  'unpack.c',
)
