search_sources = files(
  'candidates.c',
  'fast/checked.c',
  'fast/screen.c',
  'job.c',
  'job_wire.c',
  'reference.c',
  'result.c',
  'round.c',
  'round_input.c',
  'schedule.c',
  'search.c',
  'setup.c',
  'setup_wire.c',
  'shrink.c',
  'slow/funnel.c',
  'slow/probe.c',
  'slow/probe_wire.c',
  'slow/ranking.c',
  'slow/slow.c',
  'slow/slow_stress.c',
  'slow/specimen.c',
  'stress.c',
)
search_needs = [judge]
search = declare_dependency(
  link_with: static_library('search', search_sources, dependencies: search_needs, kwargs: strict),
  dependencies: search_needs,
)
