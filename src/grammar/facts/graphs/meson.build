fact_files = [
  'degree',
  'distance',
  'edges',
  'lists',
  'matrix',
  'named',
  'neighbours',
  'parents',
  'reaches',
  'vertex_degree',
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
