resource_path = '/' + app_id.replace('.', '/')

data_resources = gnome.compile_resources('data-resources', 'data.gresource.xml', c_name: 'cp_data')

# The window has them built in. These are for copying, together because lessons name their graphs.
foreach folder : ['examples', 'lessons']
  install_subdir(folder, strip_directory: true, install_dir: own_data_dir / 'examples')
endforeach

# Unlike i18n.merge_file(), this merges again when a translation changes.
po_dir = meson.project_source_root() / 'po'
po_files = [po_dir / 'LINGUAS']
foreach line : import('fs').read(po_files[0]).strip().split('\n')
  po_files += line.startswith('#') ? [] : [po_dir / line + '.po']
endforeach

foreach source, how : {
  '.desktop.in': ['--desktop', '.desktop', 'applications'],
  '.metainfo.xml.in': ['--xml', '.metainfo.xml', 'metainfo'],
  '.mime.xml.in': ['--xml', '.xml', 'mime/packages'],
}
  custom_target(input: app_id + source, output: app_id + how[1], depend_files: po_files,
    command: [find_program('msgfmt'), how[0], '--template', '@INPUT@', '-d', po_dir, '-o', '@OUTPUT@'],
    install: true, install_dir: get_option('datadir') / how[2])
endforeach

install_data('icons' / app_id + '.svg',
  install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
install_data('icons' / app_id + '-symbolic.svg',
  install_dir: get_option('datadir') / 'icons/hicolor/symbolic/apps')

# The window reads a compiled copy of its own, which needs no step after installing. The source is
# for tools such as gsettings.
schemas = custom_target('schemas',
  input: app_id + '.gschema.xml',
  output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '--targetdir=@OUTDIR@', '@CURRENT_SOURCE_DIR@'],
  build_by_default: true,
  install: true,
  install_dir: own_data_dir,
)
install_data(app_id + '.gschema.xml', install_dir: get_option('datadir') / 'glib-2.0/schemas')
