grammar_test_support = declare_dependency(
  link_with: static_library(
    'grammar_test_support',
    files('description.c', 'support.c'),
    dependencies: [cmocka, grammar],
  ),
  dependencies: grammar,
)
foreach name : [
  'constraints',
  'constructs',
  'corpus',
  'coverage',
  'numbers',
  'parse',
  'prime',
  'read',
  'reference',
  'shapes',
  'shrink',
  'structures',
]
  unit_tests += [['grammar_' + name, files('test_' + name + '.c'), grammar_test_support]]
endforeach
