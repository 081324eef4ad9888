fact_files = [
  'unlike_marker',
  'width',
]
