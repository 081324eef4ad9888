fact_files = [
  'apart',
  'compare',
  'decimals',
  'different',
  'distinct',
  'members',
  'order',
  'prefix_sum',
  'prime',
]
