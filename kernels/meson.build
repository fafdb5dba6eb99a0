portable_includes = include_directories('.')

# An OpenCL compiler cannot include files that are embedded, so these are joined.
small_kernels = custom_target('small.cl',
  input: [
    'portable/dialect.h',
    'portable/gasm-stop.h',
    'portable/small-layout.h',
    'portable/small-assign.h',
    'portable/small-gasm.h',
    'portable/small-search.h',
    'small-entries.cl',
  ],
  output: 'small.cl',
  command: ['cat', '@INPUT@'],
  capture: true,
)

kernel_resources = gnome.compile_resources('cp-kernels', 'kernels.gresource.xml',
  c_name: 'cp_kernels',
  dependencies: small_kernels,
)
