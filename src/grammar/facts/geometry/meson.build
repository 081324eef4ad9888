fact_files = [
  'convex',
  'disjoint',
  'noncollinear',
  'polygon',
]
grammar_sources += files(
  'cells.c',
  'convex_families.c',
  'discs.c',
  'figure.c',
  'intervals.c',
  'lengths.c',
  'noncollinear_families.c',
  'plane.c',
  'points.c',
  'polygon_families.c',
  'rectangles.c',
  'sweep.c',
)
