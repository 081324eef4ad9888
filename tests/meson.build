cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

# Each area's meson.build lists its unit tests here, as [name, sources, dependencies].
unit_tests = []
subdir('unit/base')
subdir('unit/grammar')
subdir('unit/problem')
subdir('unit/formats')
subdir('unit/run')
subdir('unit/machine')
subdir('unit/engine')
subdir('unit/trial')
subdir('unit/search')
subdir('unit/timing')
subdir('unit/cli')

# These take longest, mostly in compilers and solutions. They start first, and form the suite `long`,
# which CI leaves out of its run under the sanitisers.
long_tests = '''
  builds bundled cache checkers corpus_programs docs export fault_injection fork_way graders
  grammar_corpus isolation isolation_faults languages mpi precompiled release_commands
  release_generation release_stored reset runner runs scoring stress_slow undersized
'''.split()

foreach unit : unit_tests
  is_long = unit[0] in long_tests
  test(
    unit[0],
    executable('test_' + unit[0], unit[1], dependencies: [cmocka, unit[2]]),
    env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'},
    protocol: 'tap',
    priority: is_long.to_int(),
    suite: is_long ? ['unit', 'long'] : 'unit',
    timeout: 900,
  )
endforeach

# Tests of the real binary. Debian's Python comes first, as it has the packages that they use.
python = find_program('/usr/bin/python3', 'python3', required: get_option('tests'))
if python.found()
  listing = 'import glob, sys; print(*sorted(glob.glob("cli/test_*.py", root_dir=sys.argv[1])))'
  foreach script : run_command(python, '-c', listing, meson.current_source_dir(), check: true).stdout().split()
    name = import('fs').stem(script).substring(5)
    is_long = name in long_tests
    test(
      name,
      python,
      args: files(script),
      env: {'SETJUDGE': setjudge.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'},
      depends: programs,
      protocol: 'tap',
      priority: is_long.to_int(),
      suite: is_long ? ['cli', 'long'] : 'cli',
      timeout: 3000,
    )
  endforeach
endif
