test('batch',
  executable('test-batch', 'test-batch.c', '../refine/random-problem.c',
    include_directories: '../refine', dependencies: [match_dep, backends_dep]),
  env: test_env, protocol: 'tap', suite: 'batch', timeout: 300)
