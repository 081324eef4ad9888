cache_sources = files(
  'cache.c',
  'result_store.c',
)
cache_needs = [base, dependency('sqlite3')]
cache = declare_dependency(
  link_with: static_library('cache', cache_sources, dependencies: cache_needs, kwargs: strict),
  dependencies: cache_needs,
)
