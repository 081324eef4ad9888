grammar_test_support = declare_dependency(
  link_with: static_library(
    'grammar_test_support',
    files('description.c', 'support.c'),
    dependencies: [cmocka, grammar],
  ),
  dependencies: grammar,
)
foreach source : run_command('sh', '-c', 'cd "$0" && ls test_*.c', meson.current_source_dir(), check: true).stdout().split()
  name = import('fs').stem(source).substring(5)
  unit_tests += [['grammar_' + name, files(source), grammar_test_support]]
endforeach
