foreach name : ['atoms', 'cluster-map', 'colors', 'comparison', 'layout', 'order', 'painters']
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: [draw_dep, support_dep]),
    env: test_env, protocol: 'tap', suite: 'draw', timeout: 120)
endforeach
