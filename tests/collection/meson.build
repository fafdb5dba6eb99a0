foreach name : ['collection-window', 'rivals']
  test(name, find_program(headless),
    args: executable('test-' + name, 'test-' + name + '.c', dependencies: harness_dep),
    env: test_env, protocol: 'tap', suite: ['app', 'collection'], timeout: 600, is_parallel: false)
endforeach
