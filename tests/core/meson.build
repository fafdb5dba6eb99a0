foreach name : ['graph', 'recipe']
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: support_dep),
    env: test_env, protocol: 'tap', suite: 'core', timeout: 120)
endforeach
