executable('bench-engine', 'bench-engine.c', dependencies: [match_dep, support_dep])
