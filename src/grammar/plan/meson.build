grammar_sources += files(
  'bounds_coverage.c',
  'choice.c',
  'first_plan.c',
  'pack.c',
  'plan.c',
  'recipe_list.c',
)
