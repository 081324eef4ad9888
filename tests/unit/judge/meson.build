foreach name : ['compare', 'machine', 'queue', 'statistics']
  unit_tests += [[name, files('test_' + name + '.c'), [judge]]]
endforeach
