checks_races = get_option('b_sanitize') == 'thread'
races_dep = declare_dependency()
if checks_races
  wrapped = []
  foreach function : ['g_atomic_rc_box_release_full', 'g_cond_wait', 'g_idle_add_full', 'g_mutex_lock',
      'g_mutex_unlock', 'g_once_init_enter', 'g_once_init_leave', 'g_thread_pool_new', 'g_thread_pool_push']
    wrapped += '-Wl,--wrap=' + function
  endforeach
  races_dep = declare_dependency(sources: files('race-annotations.c'), link_args: wrapped)
else
  static_library('race-annotations', 'race-annotations.c', dependencies: gio_dep) # for the linters
endif

harness_dep = declare_dependency(
  link_with: static_library('test-harness', 'harness.c', schemas, dependencies: window_dep,
    c_args: '-DSCHEMA_DIR="@0@"'.format(meson.project_build_root() / 'data')),
  include_directories: '.',
  dependencies: [app_dep, support_dep, races_dep],
)

headless = files('headless')

foreach name : ['experiments', 'views', 'what-if', 'proofreading', 'teaching', 'window', 'files', 'desktop',
    'access', 'trouble']
  test(name, find_program(headless),
    args: executable('test-' + name, 'test-' + name + '.c', dependencies: harness_dep),
    env: test_env, protocol: 'tap', suite: 'app', timeout: 600, is_parallel: false)
endforeach

test('review', executable('test-review', 'test-review.c', dependencies: window_dep),
  env: test_env, protocol: 'tap', suite: 'app', timeout: 120)

chooser_args = []
foreach function : ['cp_choose_export', 'cp_choose_file', 'gtk_file_chooser_add_filter',
    'gtk_file_chooser_set_current_name', 'gtk_file_chooser_set_file', 'gtk_file_chooser_set_select_multiple']
  chooser_args += '-Wl,--wrap=' + function
endforeach
walk = executable('test-walk', 'test-walk.c', 'census.c', 'invariants.c', 'monkey.c', 'walk-files.c',
  link_args: chooser_args, dependencies: harness_dep)
walk_seed = '--seed=R02S00000001000000020000000300000004'
test('walk', find_program(headless), args: [walk, walk_seed],
  env: test_env, protocol: 'tap', suite: 'app', timeout: 600, is_parallel: false)

races = executable('test-races', 'test-races.c', dependencies: [window_dep, races_dep])
if checks_races
  # libgomp is not instrumented, so each parallel loop runs on the thread that reaches it.
  # Only libraries have pthread mutexes, and races.supp hides half of the calls on them.
  races_env = test_env
  races_env.set('OMP_THREAD_LIMIT', '1')
  races_env.set('TSAN_OPTIONS', 'halt_on_error=1:report_mutex_bugs=0:suppressions=' + meson.current_source_dir() / 'races.supp')
  test('planted-races', find_program(headless), args: races, env: races_env, protocol: 'tap', suite: 'races')
  test('walk-races', find_program(headless), args: [walk, walk_seed, '--actions=500'],
    env: races_env, protocol: 'tap', suite: 'races', timeout: 600)
endif
