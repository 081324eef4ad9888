fact_files = [
  'border',
  'brackets',
  'grid_path',
  'letter_pair',
  'letters',
  'listed',
  'pattern',
  'same_text',
  'square',
  'unordered_pair',
]
grammar_sources += files('regex.c', 'shared.c')
