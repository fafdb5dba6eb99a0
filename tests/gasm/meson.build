harness_dep = declare_dependency(
  link_with: static_library('gasm-harness', 'harness.c', 'plain.c',
    dependencies: [match_dep, support_dep]),
  dependencies: [match_dep, support_dep],
)

gasm_tests = {
  'faults': [],
  'rules': [],
  'scores': [io_dep],
  'snapshots': [],
}

foreach name, extra_deps : gasm_tests
  test('gasm-' + name,
    executable('test-gasm-' + name, 'test-@0@.c'.format(name), dependencies: [harness_dep] + extra_deps),
    env: test_env, protocol: 'tap', suite: 'gasm', timeout: 300)
endforeach
