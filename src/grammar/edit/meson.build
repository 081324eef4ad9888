grammar_sources += files(
  'contract.c',
  'cut.c',
  'edit.c',
  'mutate.c',
  'numbers.c',
)
