report_sources = files(
  'chart.c',
  'console.c',
  'html.c',
  'json.c',
  'page.c',
  'progress.c',
  'results_json.c',
  'results_parts.c',
  'results_text.c',
  'scoreboard.c',
  'scoreboard_page.c',
  'scoreboard_sheet.c',
  'stress_report.c',
  'timing_json.c',
  'timing_text.c',
)
report_needs = [dependency('jansson'), dependency('threads'), dependency('xlsxwriter')]
report = declare_dependency(
  link_with: static_library('report', report_sources, dependencies: [base, report_needs], kwargs: strict),
  dependencies: [search, timing, report_needs],
)
