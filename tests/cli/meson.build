test_cli = executable('test-cli', 'test-cli.c', dependencies: reading_dep)

test('commands', test_cli, depends: counterpart_cli,
  env: test_env, protocol: 'tap', suite: 'cli', timeout: 300)
test('commands-decimal-comma', find_program('env'),
  args: [in_comma_locale, test_cli], depends: [counterpart_cli, comma_locale],
  env: test_env, protocol: 'tap', suite: 'cli', timeout: 300)

# The system's Python, which has the packages python3-networkx and python3-numpy.
test('python-peers', find_program('/usr/bin/python3', 'python3'),
  args: [files('test_python_peers.py'), counterpart_cli],
  env: test_env, suite: 'cli', timeout: 300)

# This one needs python3-scipy too.
test('collections', find_program('/usr/bin/python3', 'python3'),
  args: [files('test_collections.py'), counterpart_cli],
  env: test_env, suite: 'cli', timeout: 300)
