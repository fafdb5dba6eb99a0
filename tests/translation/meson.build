system_python = find_program('/usr/bin/python3', 'python3')

test('catalogues', system_python, args: [files('test_catalogues.py'), xgettext_args],
  env: test_env, suite: 'translation', timeout: 300)

french_locale = custom_target('french-locale',
  output: 'fr_FR.UTF-8',
  command: [find_program('localedef'), '-i', 'fr_FR', '-f', 'UTF-8', './@OUTPUT@'],
)
test('french', system_python,
  args: [files('test_french.py'), counterpart_cli, meson.current_build_dir()],
  depends: [french_locale, catalogues], env: test_env, suite: 'translation', timeout: 300)
