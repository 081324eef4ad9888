# Without -Dfuzz=true the targets are only compiled, so that they cannot rot.
foreach name : ['compare', 'grammar', 'input', 'package', 'problem']
  source = 'fuzz_' + name + '.c'
  if get_option('fuzz')
    executable(
      'fuzz_' + name,
      source,
      dependencies: [judge, formats],
      link_args: '-fsanitize=fuzzer',
    )
  else
    static_library('fuzz_' + name, source, dependencies: [judge, formats])
  endif
endforeach
