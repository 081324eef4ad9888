grammar_sources += files(
  'shrink.c',
  'shrink_sizes.c',
  'shrink_values.c',
  'shrinker.c',
)
