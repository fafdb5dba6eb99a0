#include "cp-opencl.h"

#include "cp-assign-ops.h"
#include "cp-error.h"
#include "cp-scores.h"
#include "cp-soft.h"
#include "linkage/cp-linkage-ops.h"

#include <glib/gi18n-lib.h>

void
cp_opencl_fail(CpBackend *backend, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  cp_backend_fail(backend, g_error_new_valist(CP_ERROR, CP_ERROR_DEVICE, format, arguments));
  va_end(arguments);
}

gboolean
cp_opencl_succeeded(CpBackend *backend, cl_int status, const char *call)
{
  if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_INVALID_BUFFER_SIZE ||
      status == CL_OUT_OF_HOST_MEMORY)
    cp_opencl_fail(backend, _("%s ran out of memory in %s"), backend->name, call);
  else if (status != CL_SUCCESS)
    cp_opencl_fail(backend, _("%s failed in %s with error %d"), backend->name, call, status);
  return status == CL_SUCCESS;
}

#define CALL(backend, function, ...)                                                               \
  cp_opencl_succeeded(backend, function(cp_opencl(backend)->queue, __VA_ARGS__, 0, NULL, NULL),    \
                      #function)

/* Allocating takes longer than most kernels, so small buffers are kept for their next use. */
#define SPARE_BYTES ((gsize)4 << 20)
#define MOST_SPARES 32

static void *
allocate(CpBackend *backend, gsize size)
{
  GArray *spares = cp_opencl(backend)->spares;
  cl_int status;

  for (guint i = spares->len; i-- > 0;) {
    CpBuffer spare = g_array_index(spares, CpBuffer, i);

    if (spare.size == size) {
      g_array_remove_index(spares, i);
      return spare.data;
    }
  }

  /* OpenCL has no empty buffers. */
  cl_mem data =
      clCreateBuffer(cp_opencl(backend)->context, CL_MEM_READ_WRITE, MAX(size, 1), NULL, &status);
  return cp_opencl_succeeded(backend, status, "clCreateBuffer") ? data : NULL;
}

static void
keep_spares(GArray *spares, guint count)
{
  while (spares->len > count) {
    clReleaseMemObject(g_array_index(spares, CpBuffer, 0).data);
    g_array_remove_index(spares, 0);
  }
}

static void
release(CpBuffer *buffer)
{
  GArray *spares = cp_opencl(buffer->backend)->spares;

  if (buffer->size > SPARE_BYTES)
    clReleaseMemObject(buffer->data);
  else
    keep_spares(g_array_append_vals(spares, buffer, 1), MOST_SPARES);
}

static void
write_bytes(CpBuffer *buffer, gsize offset, gsize size, const void *source)
{
  CALL(buffer->backend, clEnqueueWriteBuffer, buffer->data, CL_TRUE, offset, size, source);
}

static void
read_bytes(const CpBuffer *buffer, gsize offset, gsize size, void *target)
{
  CALL(buffer->backend, clEnqueueReadBuffer, buffer->data, CL_TRUE, offset, size, target);
}

static void
copy(CpBuffer *target, const CpBuffer *source)
{
  CALL(source->backend, clEnqueueCopyBuffer, source->data, target->data, 0, 0, source->size);
}

/* By a kernel, since NVIDIA's clEnqueueFillBuffer faults beyond 2³¹ elements. */
static void
zero(CpBuffer *buffer)
{
  CpGrid grid = cp_grid_of_items(buffer->backend, cp_groups(buffer->size, 16));

  cp_opencl_run(buffer->backend, "product", "clear", CP_FLOAT, grid, CP_ARG_BUFFER(buffer),
                CP_ARG_ULONG(buffer->size));
}

static void
finish(CpBackend *backend)
{
  cp_opencl_succeeded(backend, clFinish(cp_opencl(backend)->queue), "clFinish");
}

static void
close_device(CpBackend *backend)
{
  CpOpencl *opencl = cp_opencl(backend);

  if (opencl->queue)
    clFinish(opencl->queue);
  g_clear_pointer(&opencl->scratch, cp_buffer_free);
  keep_spares(opencl->spares, 0);
  g_array_unref(opencl->spares);
  g_hash_table_unref(opencl->kernels);
  g_hash_table_unref(opencl->programs);
  g_clear_pointer(&opencl->queue, clReleaseCommandQueue);
  g_clear_pointer(&opencl->context, clReleaseContext);
}

static const CpMemoryOps memory_ops = {
    .allocate = allocate,
    .release = release,
    .write = write_bytes,
    .read = read_bytes,
    .copy = copy,
    .zero = zero,
    .finish = finish,
    .close = close_device,
};

CpBuffer *
cp_opencl_scratch(CpBackend *backend, gsize size)
{
  CpOpencl *opencl = cp_opencl(backend);

  if (!opencl->scratch || !opencl->scratch->data || opencl->scratch->size < size) {
    g_clear_pointer(&opencl->scratch, cp_buffer_free);
    opencl->scratch = cp_buffer_new(backend, size, NULL);
  }
  return opencl->scratch;
}

static void
release_program(gpointer program)
{
  clReleaseProgram(program);
}

static void
release_kernel(gpointer kernel)
{
  clReleaseKernel(kernel);
}

static void
open_device(CpOpencl *opencl)
{
  /* Without this, which platform is meant is up to the implementation. */
  cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                        (cl_context_properties)opencl->platform, 0};
  cl_int status;

  opencl->context = clCreateContext(properties, 1, &opencl->device, NULL, NULL, &status);
  if (!cp_opencl_succeeded(&opencl->base, status, "clCreateContext"))
    return;
  opencl->queue = clCreateCommandQueue(opencl->context, opencl->device, 0, &status);
  cp_opencl_succeeded(&opencl->base, status, "clCreateCommandQueue");
}

CpBackend *
cp_backend_new_opencl(int device, GError **error)
{
  CpOpencl *opencl = g_new0(CpOpencl, 1);
  g_autoptr(CpBackend) backend = &opencl->base;

  backend->memory = &memory_ops;
  backend->assign = &cp_opencl_assign_ops;
  backend->product = &cp_opencl_product_ops;
  backend->scores = &cp_opencl_scores_ops;
  backend->soft = &cp_opencl_soft_ops;
  backend->linkage = &cp_opencl_linkage_ops;

  opencl->spares = g_array_new(FALSE, FALSE, sizeof(CpBuffer));
  opencl->programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_program);
  opencl->kernels = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, release_kernel);
  cp_opencl_find_device(opencl, device);
  if (!backend->error)
    open_device(opencl);
  if (backend->error) {
    g_propagate_error(error, g_steal_pointer(&backend->error));
    return NULL;
  }
  return g_steal_pointer(&backend);
}
