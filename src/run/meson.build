# Each subfolder includes only those before it:
#   protocol    what the judge and the supervisor share
#   supervisor  the separate process that confines, starts and measures programs
#   sandbox     the judge's end of a supervisor
#   source      a program's files, and what can be read from their text
#   build       compilers, and the cache of built programs
#   execute     one run or interaction of a built program
# The files in this folder come last. Their headers are what the rest of setjudge includes.
# The subfolder `fast` builds on them: many inputs through one start of a program.

# The judge and the supervisor each compile these.
shared_sources = files('protocol/protocol.c', 'protocol/scratch.c')

run_sources = files(
  'sandbox/factory.c',
  'sandbox/files.c',
  'sandbox/sandbox.c',
  'source/code_page.c',
  'source/first_include.c',
  'source/grader_errors.c',
  'source/grader_files.c',
  'source/headers.c',
  'source/java.c',
  'source/quoted_names.c',
  'source/resources.c',
  'source/source_files.c',
  'source/sources.c',
  'source/windows_hints.c',
  'source/windows_mends.c',
  'build/build_key.c',
  'build/builder.c',
  'build/built_program.c',
  'build/cached_program.c',
  'build/compile.c',
  'build/executables.c',
  'build/fast_build.c',
  'build/grader_objects.c',
  'build/installed_language.c',
  'build/library_digest.c',
  'build/machine_trouble.c',
  'build/precompiled_header.c',
  'build/precompiled_store.c',
  'execute/interaction.c',
  'execute/role_runner.c',
  'fast/batch.c',
  'program.c',
  'remote_build.c',
  'runner.c',
  'toolchain.c',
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
  'supervisor/blame.c',
  'supervisor/failure.c',
  'supervisor/fifos.c',
  'supervisor/file_names.c',
  'supervisor/filter.c',
  'supervisor/landlock.c',
  'supervisor/launch.c',
  'supervisor/listener.c',
  'supervisor/main.c',
  'supervisor/namespaces.c',
  'supervisor/probe.c',
  'supervisor/setup.c',
  'supervisor/watch.c',
)
