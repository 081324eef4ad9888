make_manual = executable(
  'make_manual',
  'bash_completion.c',
  'choices.c',
  'make_manual.c',
  'man_page.c',
  'zsh_completion.c',
  dependencies: cli,
  kwargs: strict,
)

# Debian's zsh looks in vendor-completions under /usr, and in site-functions under /usr/local.
zsh_folder = get_option('prefix') == '/usr' ? 'vendor-completions' : 'site-functions'
foreach kind, path : {
  'man': get_option('mandir') / 'man1/setjudge.1',
  'bash': get_option('datadir') / 'bash-completion/completions/setjudge',
  'zsh': get_option('datadir') / 'zsh' / zsh_folder / '_setjudge',
}
  custom_target(
    kind,
    output: import('fs').name(path),
    command: [make_manual, kind],
    depend_files: meson.project_source_root() / 'configs/languages.yaml',
    # The languages of whoever builds it stay out.
    env: {'XDG_CONFIG_HOME': meson.current_build_dir() / 'no-config'},
    capture: true,
    install: true,
    install_dir: import('fs').parent(path),
  )
endforeach
