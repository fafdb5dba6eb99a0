/* Builds the embedded kernels and launches them. */
#include "cp-opencl.h"

#include "cp-kernels.h"

#include <glib/gi18n-lib.h>

static GBytes *
load_source(const char *file)
{
  g_autofree char *path = g_strdup_printf("/app/counterpart/kernels/%s.cl", file);
  GBytes *source = g_resource_lookup_data(cp_kernels_get_resource(), path, 0, NULL);

  g_assert(source);
  return source;
}

static void
report_build_log(CpOpencl *opencl, cl_program program, const char *file)
{
  gsize size = 0;
  cl_int status =
      clGetProgramBuildInfo(program, opencl->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
  g_autofree char *log = g_malloc0(status == CL_SUCCESS ? size + 1 : 1);

  if (status == CL_SUCCESS)
    status = clGetProgramBuildInfo(program, opencl->device, CL_PROGRAM_BUILD_LOG, size, log, NULL);

  g_autofree char *text = g_strstrip(g_utf8_make_valid(status == CL_SUCCESS ? log : "", -1));
  if (*text)
    cp_opencl_fail(&opencl->base, _("%s could not build %s.cl: %s"), opencl->base.name, file, text);
}

cl_program
cp_opencl_build(CpBackend *backend, const char *file, CpPrecision precision)
{
  CpOpencl *opencl = cp_opencl(backend);
  g_autofree char *key = g_strdup_printf("%s %d", file, precision);
  cl_program program = g_hash_table_lookup(opencl->programs, key);

  if (program || cp_backend_stopped(backend))
    return program;

  g_autoptr(GBytes) common = load_source("common");
  g_autoptr(GBytes) own = load_source(file);
  g_autofree char *flags =
      g_strdup_printf("-cl-std=CL1.2 -w -DPRECISION=%d -DGROUP=%zu", precision, opencl->group);
  const char *sources[] = {g_bytes_get_data(common, NULL), "#line 1\n",
                           g_bytes_get_data(own, NULL)};
  cl_int status;

  program =
      clCreateProgramWithSource(opencl->context, G_N_ELEMENTS(sources), sources, NULL, &status);
  if (!cp_opencl_succeeded(backend, status, "clCreateProgramWithSource"))
    return NULL;

  g_autoptr(GTimer) timer = g_timer_new();
  status = clBuildProgram(program, 1, &opencl->device, flags, NULL, NULL);
  backend->build_seconds += g_timer_elapsed(timer, NULL);
  if (status == CL_BUILD_PROGRAM_FAILURE)
    report_build_log(opencl, program, file);
  if (!cp_opencl_succeeded(backend, status, "clBuildProgram")) {
    clReleaseProgram(program);
    return NULL;
  }
  g_hash_table_insert(opencl->programs, g_steal_pointer(&key), program);
  return program;
}

void
cp_backend_warm_up(CpBackend *backend)
{
  static const char *const files[] = {"scores", "product"};

  for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
    cp_opencl_build(backend, files[i], CP_DOUBLE);
    cp_opencl_build(backend, files[i], CP_FLOAT);
  }
  cp_opencl_build(backend, "assign-scan", CP_DOUBLE);
  cp_opencl_build(backend, "soft", CP_FLOAT);
}

static cl_kernel
find_kernel(CpBackend *backend, const char *file, const char *name, CpPrecision precision)
{
  CpOpencl *opencl = cp_opencl(backend);
  g_autofree char *key = g_strdup_printf("%s %s %d", file, name, precision);
  cl_kernel kernel = g_hash_table_lookup(opencl->kernels, key);
  cl_int status;

  if (kernel)
    return kernel;

  cl_program program = cp_opencl_build(backend, file, precision);
  if (!program)
    return NULL;
  kernel = clCreateKernel(program, name, &status);
  if (!cp_opencl_succeeded(backend, status, name))
    return NULL;
  g_hash_table_insert(opencl->kernels, g_steal_pointer(&key), kernel);
  return kernel;
}

static cl_int
set_argument(cl_kernel kernel, guint index, const CpArgument *argument, CpPrecision precision)
{
  if (argument->is_real && precision == CP_FLOAT)
    return clSetKernelArg(kernel, index, sizeof(float),
                          &(float){(float)*(const double *)argument->value});
  return clSetKernelArg(kernel, index, argument->size, argument->value);
}

/* A kernel's own limit, CL_KERNEL_WORK_GROUP_SIZE, is learnt by being refused: some drivers run
 * wider groups than it says. */
static cl_int
enqueue(CpOpencl *opencl, cl_kernel kernel, CpGrid grid)
{
  for (;; grid.items[0] /= 2) {
    gsize global[] = {grid.groups[0] * grid.items[0], grid.groups[1] * grid.items[1]};
    cl_int status = clEnqueueNDRangeKernel(opencl->queue, kernel, grid.items[1] > 0 ? 2 : 1, NULL,
                                           global, grid.items, 0, NULL, NULL);

    if (status != CL_INVALID_WORK_GROUP_SIZE || grid.least_items == 0 ||
        grid.items[0] <= grid.least_items)
      return status;
  }
}

void
cp_opencl_launch(CpBackend *backend, const char *file, const char *name, CpPrecision precision,
                 CpGrid grid, const CpArgument *arguments)
{
  if (cp_backend_stopped(backend) || grid.groups[0] == 0 ||
      (grid.items[1] > 0 && grid.groups[1] == 0))
    return;

  cl_kernel kernel = find_kernel(backend, file, name, precision);
  if (!kernel)
    return;

  cl_int status = CL_SUCCESS;
  for (guint i = 0; arguments[i].size > 0 && status == CL_SUCCESS; i++)
    status = set_argument(kernel, i, &arguments[i], precision);
  if (status == CL_SUCCESS)
    status = enqueue(cp_opencl(backend), kernel, grid);
  if (status == CL_INVALID_WORK_GROUP_SIZE)
    cp_opencl_fail(backend, _("%s cannot run work-groups as large as the kernel “%s” needs"),
                   backend->name, name);
  cp_opencl_succeeded(backend, status, name);
}
