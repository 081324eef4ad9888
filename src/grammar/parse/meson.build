grammar_sources += files(
  'bind.c',
  'lexer.c',
  'parse_bounded.c',
  'parse_expr.c',
  'parse_fact.c',
  'parse_formula.c',
  'parse_hidden.c',
  'parse_layout.c',
  'parse_line.c',
  'parse_shapes.c',
  'parse_subjects.c',
  'parser.c',
)
