fact_files = ['alternatives', 'literal', 'occurrences']
grammar_sources += files('condition.c')
