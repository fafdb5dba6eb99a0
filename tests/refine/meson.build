foreach name : ['answers', 'model', 'passes', 'symmetry']
  test('refine-' + name,
    executable('test-refine-' + name, 'test-@0@.c'.format(name), 'random-problem.c',
      include_directories: '../gasm', dependencies: [harness_dep, io_dep]),
    env: test_env, protocol: 'tap', suite: 'refine', timeout: 600)
endforeach
