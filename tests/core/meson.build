test('graph', executable('test-graph', 'test-graph.c', dependencies: support_dep),
  env: test_env, protocol: 'tap', suite: 'core')
