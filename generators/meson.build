generators_sources = files(
  'arrays.c',
  'formula/formula.c',
  'graph/demands.c',
  'graph/draft.c',
  'graph/fill.c',
  'graph/pins.c',
  'graph/skeleton.c',
  'graphs.c',
  'numbers.c',
  'shape.c',
  'shapes/graph_shapes.c',
  'shapes/number_shapes.c',
  'shapes/patterns.c',
  'shapes/string_shapes.c',
  'shapes/tree_shapes.c',
  'strings.c',
  'trees.c',
)
generators = declare_dependency(
  link_with: static_library('generators', generators_sources, dependencies: base, kwargs: strict),
  dependencies: base,
)
