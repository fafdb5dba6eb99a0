executable('bench-engine', 'bench-engine.c', dependencies: [match_dep, support_dep])
executable('bench-assign', 'bench-assign.c', dependencies: assign_matrices_dep)
executable('bench-table', 'bench-table.c', dependencies: harness_dep)
executable('bench-window', 'bench-window.c', dependencies: harness_dep)

executable('bench-accuracy', 'bench-accuracy.c', 'trials.c', dependencies: [match_dep, io_dep, support_dep])
executable('bench-calibrate', 'bench-calibrate.c', 'noisy-pairs.c', 'trials.c',
  dependencies: [match_dep, io_dep, support_dep])
executable('bench-proofread', 'bench-proofread.c', 'trials.c',
  dependencies: [match_dep, io_dep, support_dep])
