test_env = environment({
  'G_DEBUG': 'fatal-warnings',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'app/leaks.supp',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'CP_SHARED_DATA': get_option('shared_data').startswith('/') ? get_option('shared_data')
    : meson.project_source_root() / get_option('shared_data'),
  'LANGUAGE': 'en',
  'OMP_WAIT_POLICY': 'passive',
})

subdir('support')
subdir('core')
subdir('compute')
subdir('assign')
subdir('gasm')
subdir('refine')
subdir('explain')
subdir('batch')
subdir('cluster')
subdir('io')
subdir('cli')
subdir('fuzz')
subdir('draw')
subdir('app')
subdir('collection')
subdir('hardening')
subdir('translation')
subdir('install')
subdir('bench')
