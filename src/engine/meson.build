engine_sources = files(
  'blob.c',
  'build_order.c', 'builds.c',
  'engine.c',
  'queue.c',
  'remote_job.c',
  'work_source.c',
)
engine_needs = [cache, machine, run, dependency('openmp')]
engine = declare_dependency(
  link_with: static_library('engine', engine_sources, dependencies: engine_needs, kwargs: strict),
  dependencies: engine_needs,
)
