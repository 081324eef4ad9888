grammar_sources += files(
  'look_ahead.c',
  'shrink.c',
  'shrink_sizes.c',
  'shrink_values.c',
  'shrinker.c',
)
