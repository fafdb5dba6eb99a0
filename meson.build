project('counterpart', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: [
    'c_std=gnu11',
    'warning_level=2',
    'optimization=3',
    'debug=true',
    'pkgconfig.relocatable=true',
  ],
)

cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

app_id = 'app.counterpart.Counterpart'
module_dir = get_option('libdir') / meson.project_name()
own_data_dir = get_option('datadir') / meson.project_name()
manual_dir = get_option('datadir') / 'doc' / meson.project_name()

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Counterpart"',
  '-DGETTEXT_PACKAGE="counterpart"',
  '-DCP_APP_ID="@0@"'.format(app_id),
  '-DCP_VERSION="@0@"'.format(meson.project_version()),
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-Wno-unused-parameter',
  '-Wno-missing-field-initializers',
  '-Wmissing-prototypes',
  '-Wshadow',
  '-Wvla',
  '-fno-math-errno',
  language: 'c',
)

gio_dep = dependency('gio-2.0', version: '>= 2.74')
math_dep = cc.find_library('m')
openmp_dep = dependency('openmp')

# Each layer is a target that sees only the headers of the layers below it.
subdir('kernels')
subdir('src/core')
subdir('src/compute')
subdir('src/match')
subdir('src/io')
subdir('src/draw')
subdir('src/lib')
subdir('src/program')
subdir('src/cli')
subdir('data')
subdir('ui')
subdir('src/app')
subdir('data/help')
subdir('po')
if get_option('tests')
  subdir('tests')
endif

install_data('README.md', install_dir: manual_dir)
scripts = run_command('find', 'docs', '-name', 'retake*', '-printf', '%P ', check: true)
install_subdir('docs', install_dir: manual_dir, exclude_files: scripts.stdout().split())

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
