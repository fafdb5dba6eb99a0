draw_dep = declare_dependency(include_directories: '.', dependencies: match_dep)
