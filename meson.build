project(
  'setjudge',
  'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['c_std=c17', 'buildtype=release', 'warning_level=2'],
)

cc = meson.get_compiler('c')
add_project_arguments('-D_GNU_SOURCE', language: 'c')
if get_option('b_sanitize').contains('undefined')
  # Otherwise gcc warns about the paths on which UBSan would carry on after a null pointer.
  add_project_arguments('-fno-sanitize-recover=all', language: 'c')
endif
includes = include_directories('.', 'src')

# What every target outside tests/ is built with.
strict = {
  'include_directories': includes,
  'implicit_include_directories': false,
  'c_args': cc.get_supported_arguments(
    '-Wconversion',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
  ),
}

data_dir = get_option('datadir') / 'setjudge'
doc_dir = get_option('datadir') / 'doc/setjudge'
helper_dir = get_option('libexecdir') / 'setjudge'
bin_to_prefix = '.'
foreach part : get_option('bindir').split('/')
  bin_to_prefix = bin_to_prefix / '..'
endforeach

config = configuration_data()
config.set_quoted('VERSION', meson.project_version())
config.set_quoted('SOURCE_ROOT', meson.project_source_root())
config.set_quoted('BUILD_ROOT', meson.project_build_root())
config.set_quoted('DATA_FROM_BIN', bin_to_prefix / data_dir)
config.set_quoted('HELPERS_FROM_BIN', bin_to_prefix / helper_dir)
config.set_quoted('LOCALES_FROM_BIN', bin_to_prefix / get_option('localedir'))
config.set_quoted('DOCS_FOLDER', get_option('prefix') / doc_dir)
configure_file(output: 'config.h', configuration: config)

subdir('po')
subdir('src/base')
subdir('generators')
subdir('src/grammar')
subdir('src/problem')
subdir('src/language')
subdir('src/formats')
subdir('src/run')
subdir('src/cache')
subdir('src/machine')
subdir('src/engine')
subdir('src/trial')
subdir('src/judge')
subdir('src/search')
subdir('src/timing')
subdir('src/cluster')
subdir('src/report')
subdir('src/cli')

supervisor = executable(
  'setjudge-supervisor',
  supervisor_sources,
  link_args: '-static',
  override_options: plain,
  install: true,
  install_dir: helper_dir,
  kwargs: strict,
)

program = strict + {'install': true, 'link_depends': [supervisor, catalogues]}
setjudge = executable('setjudge', 'src/cli/main/main.c', dependencies: cli, kwargs: program)

mpi = dependency('ompi-c', required: get_option('mpi'), include_type: 'system')
programs = [setjudge]
if mpi.found()
  programs += executable(
    'setjudge-mpi',
    ['src/cli/main/main_mpi.c', 'src/cluster/transport_mpi.c'],
    dependencies: [cli, cluster, mpi],
    kwargs: program,
  )
endif

subdir('src/cli/manual')

install_subdir('data', install_dir: data_dir, exclude_files: 'driver/.clang-tidy')
# Editors may have been pointed at the schema here, where the first release installed it.
install_data('data/problem.schema.json', install_dir: data_dir / 'configs')
# The bundled problems keep their layout, since their files name each other by relative path.
install_subdir('configs', install_dir: data_dir)
install_subdir('testsets', install_dir: data_dir)
install_subdir('src/solvers', install_dir: data_dir / 'src')
foreach name : ['maze', 'pick', 'skills']
  install_subdir('generators' / name, install_dir: data_dir / 'generators')
endforeach
install_subdir('docs', install_dir: doc_dir, strip_directory: true)

subdir('bench')
subdir('tests/fuzz')
subdir('tests')
