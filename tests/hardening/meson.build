jobs_dep = declare_dependency(
  link_with: static_library('hardening-jobs', 'ending.c', 'jobs.c',
    dependencies: [match_dep, support_dep]),
  dependencies: [match_dep, support_dep],
)

shim_dep = declare_dependency(
  link_whole: static_library('opencl-shim',
    'shim.c', 'shim-buffers.c', 'shim-devices.c', 'shim-kernels.c',
    gnu_symbol_visibility: 'hidden', # or the drivers' calls to themselves would come here
    dependencies: [gio_dep, opencl_dep]),
)

shell_dep = declare_dependency(
  link_with: static_library('hardening-shell', 'shell.c', dependencies: reading_dep),
  dependencies: reading_dep,
)

hardening_tests = {
  'choice': [jobs_dep, shim_dep],
  'damaged-documents': [shell_dep],
  'faults': [jobs_dep, shim_dep],
  'full-disk': [shell_dep],
  'graphviz': [shell_dep],
  'memory': [shell_dep],
  'oclgrind': [jobs_dep],
  'small-devices': [jobs_dep, shim_dep],
  'traces': [match_dep, support_dep],
}

foreach name, deps : hardening_tests
  test('hardening-' + name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: deps),
    depends: counterpart_cli, env: test_env, protocol: 'tap', suite: 'hardening', timeout: 600)
endforeach
