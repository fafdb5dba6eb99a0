# Everything runs a second time where numbers are written 1,5. The locale's source comes with the
# package "locales".
comma_locale = custom_target('comma-locale',
  output: 'de_DE.ISO-8859-1',
  command: [find_program('localedef'), '-i', 'de_DE', '-f', 'ISO-8859-1', './@OUTPUT@'],
)
in_comma_locale = [
  '-u', 'LC_ALL',
  'LOCPATH=' + meson.current_build_dir(),
  'LANG=C',
  'LC_NUMERIC=de_DE.ISO-8859-1',
  'CP_EXPECTED_DECIMAL_MARK=,',
]

reading_lib = static_library('test-reading', 'reading.c', dependencies: reader_dep)
reading_dep = declare_dependency(
  link_with: reading_lib,
  include_directories: '.',
  dependencies: [io_dep, support_dep],
)

foreach name : ['collection', 'corpus', 'document', 'export', 'files', 'formats', 'pair-tables', 'tables']
  program = executable('test-' + name, 'test-@0@.c'.format(name), dependencies: reading_dep)
  test(name, program, env: test_env, protocol: 'tap', suite: 'io', timeout: 300)
  test(name + '-decimal-comma', find_program('env'),
    args: [in_comma_locale, program], depends: comma_locale,
    env: test_env, protocol: 'tap', suite: 'io', timeout: 300)
endforeach
