opencl_dep = declare_dependency(
  dependencies: dependency('OpenCL'),
  compile_args: '-DCL_TARGET_OPENCL_VERSION=120',
)

subdir('linkage')

# Multiply-adds that a compiler chose to fuse would round differently from a device's.
small_lib = static_library('cp-small', 'small/cp-cpu-small.c',
  c_args: ['-ffp-contract=off', '-fno-trapping-math'],
  include_directories: portable_includes,
  dependencies: core_dep,
)

compute_lib = static_library('cp-compute',
  'assign/cp-augment.c',
  'assign/cp-clearing.c',
  'assign/cp-market.c',
  'assign/cp-opening.c',
  'assign/cp-scans.c',
  'assign/cp-solution.c',
  'cp-assignment.c',
  'cp-backend.c',
  'cp-device.c',
  'cp-memory.c',
  'cp-operator.c',
  'cp-planner.c',
  'cp-product.c',
  'cp-scores.c',
  'cp-soft.c',
  'cp-sparse.c',
  'cpu/cp-cpu.c',
  'cpu/cp-cpu-fill.c',
  'cpu/cp-cpu-assign.c',
  'cpu/cp-cpu-product.c',
  'cpu/cp-cpu-scores.c',
  'cpu/cp-cpu-soft.c',
  'opencl/cp-opencl.c',
  'opencl/cp-opencl-assign.c',
  'opencl/cp-opencl-devices.c',
  'opencl/cp-opencl-hungarian.c',
  'opencl/cp-opencl-kernels.c',
  'opencl/cp-opencl-product.c',
  'opencl/cp-opencl-scores.c',
  'opencl/cp-opencl-soft.c',
  'small/cp-graph-batch.c',
  'small/cp-opencl-small.c',
  'small/cp-small-ops.c',
  linkage_sources,
  kernel_resources,
  c_args: '-fno-trapping-math', # lets loops with comparisons be vectorised
  include_directories: portable_includes,
  link_with: small_lib,
  dependencies: [core_dep, opencl_dep, openmp_dep],
)

compute_dep = declare_dependency(
  link_with: compute_lib,
  include_directories: [include_directories('.'), portable_includes],
  dependencies: [core_dep, openmp_dep],
)
