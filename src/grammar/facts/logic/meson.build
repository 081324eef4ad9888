fact_files = ['alternatives', 'literal', 'occurrences', 'present']
grammar_sources += files('condition.c')
