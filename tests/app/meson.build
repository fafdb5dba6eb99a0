harness_dep = declare_dependency(
  link_with: static_library('test-harness', 'harness.c', dependencies: window_dep),
  include_directories: '.',
  dependencies: [app_dep, support_dep],
)

headless = files('headless')

foreach name : ['experiments', 'views', 'what-if', 'proofreading', 'teaching', 'window', 'files']
  test(name, find_program(headless),
    args: executable('test-' + name, 'test-' + name + '.c', dependencies: harness_dep),
    env: test_env, protocol: 'tap', suite: 'app', timeout: 600, is_parallel: false)
endforeach

test('review', executable('test-review', 'test-review.c', dependencies: window_dep),
  env: test_env, protocol: 'tap', suite: 'app', timeout: 120)
