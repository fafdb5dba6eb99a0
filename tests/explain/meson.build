test('explain',
  executable('test-explain', 'test-explain.c', '../refine/random-problem.c',
    include_directories: '../refine', dependencies: [match_dep, support_dep]),
  env: test_env, protocol: 'tap', suite: 'explain', timeout: 600)
