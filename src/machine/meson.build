machine_sources = files(
  'claims.c',
  'noise.c',
  'placement.c',
  'quota.c',
)
machine_needs = [problem, dependency('hwloc', version: '>= 2.4')]
machine = declare_dependency(
  link_with: static_library('machine', machine_sources, dependencies: machine_needs, kwargs: strict),
  dependencies: machine_needs,
)
