problem_sources = files(
  'add_case.c',
  'note.c',
  'problem.c',
  'problem_file.c',
  'read_description.c',
  'read_solutions.c',
  'read_tests.c',
  'read_tools.c',
  'units.c',
  'verdict.c',
)
problem = declare_dependency(
  link_with: static_library('problem', problem_sources, dependencies: base, kwargs: strict),
  dependencies: [grammar, base],
)
