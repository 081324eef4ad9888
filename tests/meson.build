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

foreach unit : unit_tests
  test(
    unit[0],
    executable('test_' + unit[0], unit[1], dependencies: [cmocka, unit[2]]),
    env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP'},
    protocol: 'tap',
    suite: 'unit',
    timeout: 900,
  )
endforeach

# Tests of the real binary. Debian's Python comes first, as it has the packages that they use.
python = find_program('/usr/bin/python3', 'python3', required: get_option('tests'))
if python.found()
  listing = 'import glob, sys; print(*sorted(glob.glob("cli/test_*.py", root_dir=sys.argv[1])))'
  foreach script : run_command(python, '-c', listing, meson.current_source_dir(), check: true).stdout().split()
    test(
      import('fs').stem(script).substring(5),
      python,
      args: files(script),
      env: {'SETJUDGE': setjudge.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'},
      depends: programs,
      protocol: 'tap',
      suite: 'cli',
      timeout: 3000,
    )
  endforeach
endif
