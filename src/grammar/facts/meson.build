# The kinds of fact, by subject. Each folder's meson.build lists its own in `fact_files`: NAME there
# compiles NAME.c, and gives its NAME_syntax to the parser. Other sources go in `grammar_sources`.
fact_entries = []
foreach folder : ['numbers', 'big', 'logic', 'strings', 'graphs', 'geometry', 'answer', 'layout']
  subdir(folder)
  foreach name : fact_files
    grammar_sources += files(folder / name + '.c')
    fact_entries += 'EACH(' + name + ')'
  endforeach
endforeach
