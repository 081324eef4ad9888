cluster_sources = files(
  'depot.c',
  'deputy.c',
  'dispatcher.c',
  'messages.c',
  'roster.c',
)
# Everything but the transport, which the executable supplies.
cluster = declare_dependency(
  link_with: static_library('cluster', cluster_sources, dependencies: [base, dependency('threads')], kwargs: strict),
  dependencies: judge,
)
