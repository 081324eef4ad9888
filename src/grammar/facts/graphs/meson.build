fact_files = [
  'edges',
  'neighbours',
  'parents',
]
