generators_sources = files('graphs.c', 'numbers.c', 'shape.c', 'strings.c', 'trees.c')
generators = declare_dependency(
  link_with: static_library('generators', generators_sources, dependencies: base, kwargs: strict),
  dependencies: base,
)
