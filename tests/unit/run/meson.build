unit_tests += [
  ['languages', files('test_languages.c', 'rig.c'), [run]],
  ['sources', files('test_sources.c', 'rig.c'), [run]],
  ['programs', files('test_programs.c', 'rig.c'), [run]],
  ['reset', files('test_reset.c', 'rig.c'), [run]],
  ['runner', files('test_runner.c', 'rig.c'), [run]],
  ['fork_way', files('test_fork_way.c', 'rig.c'), [run]],
]
