grammar_sources += files(
  'automaton.c',
  'columns.c',
  'cursor.c',
  'disjoint_sets.c',
  'edge_bounds.c',
  'expr.c',
  'fact.c',
  'marker.c',
  'print.c',
  'range.c',
  'row_set.c',
)
