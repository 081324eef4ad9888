fact_files = [
  'letters',
]
