fact_files = [
  'big',
]
grammar_sources += files(
  'bounds.c',
  'constants.c',
  'draw.c',
  'integer.c',
  'relations.c',
  'shrink_big.c',
  'types.c',
)
