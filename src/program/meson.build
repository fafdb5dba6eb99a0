bin_dir = get_option('prefix') / get_option('bindir')

program_args = ['-DCP_BINDIR="@0@"'.format(bin_dir)]
foreach name, folder : {
  'CATALOGUES': get_option('localedir'),
  'MODULES': module_dir,
  'SCHEMAS': own_data_dir,
}
  way = run_command('realpath', '--canonicalize-missing', '--relative-to', bin_dir,
    get_option('prefix') / folder, check: true)
  program_args += '-DCP_@0@_FROM_BINDIR="@1@"'.format(name, way.stdout().strip())
endforeach

program_dep = declare_dependency(
  link_with: static_library('cp-program', 'cp-program.c', c_args: program_args, dependencies: gio_dep),
  include_directories: '.',
  dependencies: gio_dep,
)
