foreach name : ['linkage', 'comparing']
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: [io_dep, support_dep]),
    env: test_env, protocol: 'tap', suite: 'cluster', timeout: 300)
endforeach

test('scipy', find_program('/usr/bin/python3', 'python3'),
  args: [files('test_scipy.py'), executable('link-items', 'link-items.c', dependencies: match_dep)],
  env: test_env, suite: 'cluster', timeout: 300)
