grammar_sources += files(
  'attempts.c',
  'fill_input.c',
  'fill_numbers.c',
  'fill_shares.c',
  'fill_structure.c',
  'fill_text.c',
  'generator.c',
  'row_filters.c',
  'shortfall.c',
  'style.c',
  'vary.c',
)
