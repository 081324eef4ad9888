formats_sources += files(
  'cms.c',
)
