# Man pages and completions are made from the programs' --help, so that they cannot drift from it.
generate = find_program('generate')

completions = {
  'bash': ['@0@', 'bash-completion/completions'],
  'fish': ['@0@.fish', 'fish/vendor_completions.d'],
  'zsh': ['_@0@', get_option('zsh_completions')],
}

man_pages = []
foreach name, program : {'counterpart': app, 'counterpart-cli': counterpart_cli}
  template = configure_file(input: name + '.1.in', output: name + '.1.template', configuration: {
    'VERSION': meson.project_version(),
    'EXAMPLES': get_option('prefix') / own_data_dir / 'examples',
    'MANUAL': get_option('prefix') / manual_dir,
    'HELP': '@HELP@',
  })
  man_pages += custom_target(name + '.1', input: template, output: name + '.1',
    command: [generate, program, 'man', '@INPUT@'], capture: true,
    depend_files: ['read-help.awk', 'write-man.awk'],
    install: true, install_dir: get_option('mandir') / 'man1')

  foreach shell, place : completions
    custom_target(name + '-' + shell, output: place[0].format(name),
      command: [generate, program, shell], capture: true,
      depend_files: ['read-help.awk', 'write-@0@.awk'.format(shell)],
      install: true, install_dir: get_option('datadir') / place[1])
  endforeach
endforeach
