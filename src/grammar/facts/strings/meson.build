fact_files = [
  'border',
  'brackets',
  'grid_lines',
  'grid_path',
  'letter_pair',
  'letters',
  'listed',
  'pattern',
  'same_text',
  'square',
  'unordered_pair',
]
grammar_sources += files('grid_lines_mend.c', 'regex.c', 'shared.c')
