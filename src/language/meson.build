language_sources = files(
  'graders.c',
  'language.c',
)
language_needs = [base]
language = declare_dependency(
  link_with: static_library('language', language_sources, dependencies: language_needs, kwargs: strict),
  dependencies: language_needs,
)
