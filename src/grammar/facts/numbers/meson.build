fact_files = [
  'apart',
  'compare',
  'decimals',
  'distinct',
  'members',
  'order',
  'prime',
]
