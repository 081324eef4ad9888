grammar_sources += files('apply.c', 'draw_formula.c', 'draw_recipe.c', 'held_words.c', 'words.c')
