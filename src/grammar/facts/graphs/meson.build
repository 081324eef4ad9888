fact_files = [
  'degree',
  'distance',
  'edges',
  'lists',
  'matrix',
  'neighbours',
  'parents',
  'reaches',
]
grammar_sources += files(
  'band.c',
  'components.c',
  'edges_build.c',
  'edges_in_order.c',
  'graph.c',
  'graph_check.c',
  'graph_shrink.c',
  'property.c',
)
