problem_sources = files(
  'add_tests.c',
  'bundled.c',
  'contest.c',
  'file/paths.c',
  'file/read_description.c',
  'file/read_graders.c',
  'file/read_solutions.c',
  'file/read_tests.c',
  'file/read_tools.c',
  'file/reader.c',
  'note.c',
  'overrides.c',
  'problem.c',
  'problem_file.c',
  'silence.c',
  'subtask_arguments.c',
  'units.c',
  'verdict.c',
)
problem = declare_dependency(
  link_with: static_library('problem', problem_sources, dependencies: base, kwargs: strict),
  dependencies: [grammar, base],
)
