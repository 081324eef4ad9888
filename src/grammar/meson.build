# The folders in the order in which they may use each other: each includes only earlier ones.
grammar_sources = []
subdir('model')
subdir('solve')
subdir('validate')
subdir('recipe')
subdir('generate')
subdir('plan')
subdir('edit')
subdir('shrink')
subdir('parse')
subdir('facts')
configure_file(output: 'fact_files.h', configuration: {'FACT_FILES(EACH)': ' '.join(fact_entries)})
grammar_sources += files('load/delimit.c', 'load/end_blocks.c', 'load/load.c')

grammar_needs = [generators, dependency('gmp', version: '>= 6.2'), dependency('threads')]
grammar = declare_dependency(
  link_with: static_library('grammar', grammar_sources, dependencies: grammar_needs, kwargs: strict),
  dependencies: grammar_needs,
)
