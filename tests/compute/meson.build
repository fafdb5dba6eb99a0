backends_dep = declare_dependency(
  link_with: static_library('test-backends', 'backends.c', dependencies: compute_dep),
  include_directories: '.',
  dependencies: [compute_dep, support_dep],
)

foreach name : ['product', 'scores']
  test(name, executable('test-' + name, 'test-@0@.c'.format(name), dependencies: backends_dep),
    env: test_env, protocol: 'tap', suite: 'compute', timeout: 300)
endforeach
