unit_tests += [['text', files('test_text.c'), [base]]]
unit_tests += [['translation', files('test_translation.c'), [base]]]
