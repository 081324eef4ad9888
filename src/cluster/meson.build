cluster_sources = files(
  'dispatcher.c',
  'mailbox.c',
  'messages.c',
  'remote_cache.c',
  'remote_slots.c',
  'remote_worker.c',
)
# Everything but the transport, which the executable supplies.
cluster = declare_dependency(
  link_with: static_library('cluster', cluster_sources, dependencies: [base, dependency('threads')], kwargs: strict),
  dependencies: search,
)
