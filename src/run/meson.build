# The judge and the supervisor each compile these.
shared_sources = files('protocol.c', 'scratch.c')

run_sources = files(
  'blueprint.c',
  'compile.c',
  'entry.c',
  'java.c',
  'program.c',
  'remote_build.c',
  'role.c',
  'runner.c',
  'sandbox.c',
  'sandbox_files.c',
  'sources.c',
  'spelling.c',
  'toolchain.c',
  'tools.c',
  'windows_hints.c',
)
run_needs = [language, dependency('threads')]
run = declare_dependency(
  link_with: static_library(
    'run',
    run_sources + shared_sources,
    dependencies: run_needs,
    kwargs: strict,
  ),
  dependencies: run_needs,
)

# A program's peak memory starts from its supervisor's, so that stays plain in every build.
plain = ['b_sanitize=none', 'b_coverage=false']

filters = custom_target(
  output: 'filters.c',
  capture: true,
  command: executable(
    'make_filters',
    'supervisor/make_filters.c',
    dependencies: dependency('libseccomp', version: '>= 2.5'),
    override_options: plain,
    kwargs: strict,
  ),
)

supervisor_sources = shared_sources + [filters] + files(
  'supervisor/filter.c',
  'supervisor/landlock.c',
  'supervisor/launch.c',
  'supervisor/main.c',
  'supervisor/names.c',
  'supervisor/namespaces.c',
  'supervisor/probe.c',
  'supervisor/setup.c',
  'supervisor/watch.c',
)
