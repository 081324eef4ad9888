search_sources = files(
  'stress.c',
  'stress_round.c',
  'stress_round_wire.c',
  'stress_search.c',
  'stress_shrink.c',
)
search_needs = [judge]
search = declare_dependency(
  link_with: static_library('search', search_sources, dependencies: search_needs, kwargs: strict),
  dependencies: search_needs,
)
