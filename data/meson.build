resource_path = '/' + app_id.replace('.', '/')

data_resources = gnome.compile_resources('data-resources', 'data.gresource.xml', c_name: 'cp_data')

# The window has them built in. These are for copying, together because lessons name their graphs.
foreach folder : ['examples', 'lessons']
  install_subdir(folder, strip_directory: true, install_dir: own_data_dir / 'examples')
endforeach

desktop_file = i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: get_option('datadir') / 'applications',
)

metainfo_file = i18n.merge_file(
  input: app_id + '.metainfo.xml.in',
  output: app_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: get_option('datadir') / 'metainfo',
)

mime_file = i18n.merge_file(
  input: app_id + '.mime.xml.in',
  output: app_id + '.xml',
  po_dir: '../po',
  install: true,
  install_dir: get_option('datadir') / 'mime/packages',
)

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
