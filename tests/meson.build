cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

# Each area's meson.build lists its unit tests here, as [name, sources, dependencies].
unit_tests = []
subdir('unit/base')
subdir('unit/grammar')
subdir('unit/run')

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
