match_dep = declare_dependency(include_directories: '.', dependencies: compute_dep)
