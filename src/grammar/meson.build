# The folders in the order in which they may use each other: each includes only earlier ones.
grammar_sources = files(
  'model/columns.c',
  'model/cursor.c',
  'model/disjoint_sets.c',
  'model/edge_bounds.c',
  'model/expr.c',
  'model/fact.c',
  'model/print.c',
  'model/range.c',
  'model/row_set.c',
  'solve/compile.c',
  'solve/constraints.c',
  'solve/narrow.c',
  'solve/region.c',
  'solve/rules.c',
  'solve/settle.c',
  'solve/solver.c',
  'validate/check.c',
  'validate/explain.c',
  'validate/read.c',
  'validate/scan.c',
  'generate/attempts.c',
  'generate/fill_input.c',
  'generate/fill_numbers.c',
  'generate/fill_shares.c',
  'generate/fill_structure.c',
  'generate/fill_text.c',
  'generate/generator.c',
  'generate/row_filters.c',
  'generate/style.c',
  'plan/bounds_coverage.c',
  'plan/plan.c',
  'edit/contract.c',
  'edit/cut.c',
  'edit/edit.c',
  'shrink/shrink.c',
  'shrink/shrink_sizes.c',
  'shrink/shrink_values.c',
  'shrink/shrinker.c',
  'parse/bind.c',
  'parse/lexer.c',
  'parse/parse_expr.c',
  'parse/parse_fact.c',
  'parse/parse_layout.c',
  'parse/parse_shapes.c',
  'parse/parse_subjects.c',
  'parse/parser.c',
)

# The kinds of fact. NAME here compiles facts/NAME.c, and gives its NAME_syntax to the parser.
fact_files = [
  'apart',
  'compare',
  'decimals',
  'distinct',
  'edges',
  'letters',
  'members',
  'neighbours',
  'order',
  'parents',
  'prime',
]
fact_entries = []
foreach name : fact_files
  grammar_sources += files('facts' / name + '.c')
  fact_entries += 'EACH(' + name + ')'
endforeach
configure_file(output: 'fact_files.h', configuration: {'FACT_FILES(EACH)': ' '.join(fact_entries)})
grammar_sources += files('load/load.c')

grammar_needs = [generators, dependency('gmp', version: '>= 6.2'), dependency('threads')]
grammar = declare_dependency(
  link_with: static_library('grammar', grammar_sources, dependencies: grammar_needs, kwargs: strict),
  dependencies: grammar_needs,
)
