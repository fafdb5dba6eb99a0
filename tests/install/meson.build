test('library', executable('test-library', 'test-library.c', dependencies: [counterpart_dep, math_dep]),
  env: test_env, protocol: 'tap', suite: 'install', timeout: 300)

# The manual's example is built without sanitizers, so it could not load a library that has them.
if get_option('b_sanitize') in ['none', '']
  test('installed', find_program('/usr/bin/python3', 'python3'),
    args: [files('test_installed.py'), meson.project_build_root()],
    depends: comma_locale, env: test_env, suite: 'install', timeout: 600, is_parallel: false)
endif
