resource_path = '/' + app_id.replace('.', '/')

data_resources = gnome.compile_resources('data-resources', 'data.gresource.xml', c_name: 'cp_data')

i18n.merge_file(
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: get_option('datadir') / 'applications',
)

install_data('icons' / app_id + '.svg',
  install_dir: get_option('datadir') / 'icons/hicolor/scalable/apps')
