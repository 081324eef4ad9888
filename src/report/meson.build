report_sources = files(
  'console.c',
  'json.c',
  'progress.c',
  'results_json.c',
  'results_text.c',
  'stress_report.c',
)
report_needs = [dependency('jansson'), dependency('threads')]
report = declare_dependency(
  link_with: static_library('report', report_sources, dependencies: [base, report_needs], kwargs: strict),
  dependencies: [judge, report_needs],
)
