/* What the OpenCL back end's operations share. */
#pragma once

#include "cp-backend.h"

#include <CL/cl.h>

typedef struct {
  CpBackend base;
  cl_platform_id platform;
  cl_device_id device;
  cl_context context;
  cl_command_queue queue; /* in order */
  guint compute_units;
  gsize group;         /* the kernels' GROUP: 256 work items, or 64 on a small device */
  gsize largest_group; /* along the first axis */
  GHashTable *programs;
  GHashTable *kernels;
  CpBuffer *scratch;
  GArray *spares; /* of CpBuffer */
} CpOpencl;

static inline CpOpencl *
cp_opencl(CpBackend *backend)
{
  return (CpOpencl *)backend;
}

/* Describes the device of an index or of CP_DEVICE_BEST_OPENCL in the back end. Fails that if there
 * is no such device, or the kernels cannot run on it. */
void cp_opencl_find_device(CpOpencl *opencl, int choice);

/* Fails the back end with CP_ERROR_DEVICE. */
void cp_opencl_fail(CpBackend *backend, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Fails the back end unless the status is CL_SUCCESS. */
gboolean cp_opencl_succeeded(CpBackend *backend, cl_int status, const char *call);

/* Lends a buffer of at least this size until the next call, since allocating is slow. */
CpBuffer *cp_opencl_scratch(CpBackend *backend, gsize size);

/* totals ← the sums of X's columns, with room for its stride. */
void cp_opencl_total_columns(CpBuffer *totals, const CpDense *x);

/* Work groups along each axis, and work items in a group; a second axis may be left out. */
typedef struct {
  gsize groups[2];
  gsize items[2];
  gsize least_items; /* unless 0, groups that the driver refuses are halved, down to this */
} CpGrid;

static inline gsize
cp_groups(gsize count, gsize per_group)
{
  return (count + per_group - 1) / per_group;
}

/* At least so many work items, in groups of GROUP. */
static inline CpGrid
cp_grid_of_items(CpBackend *backend, gsize count)
{
  return (CpGrid){{cp_groups(count, cp_opencl(backend)->group)}, {cp_opencl(backend)->group}};
}

/* A group of GROUP items to each row. */
static inline CpGrid
cp_grid_of_rows(const CpDense *x)
{
  return (CpGrid){{x->rows}, {cp_opencl(x->buffer.backend)->group}};
}

typedef struct {
  gsize size;
  const void *value;
  gboolean is_real;
} CpArgument;

static inline cl_mem
cp_opencl_buffer(const CpBuffer *buffer)
{
  return buffer ? buffer->data : NULL;
}

static inline cl_mem
cp_opencl_cells(const CpDense *dense)
{
  return dense ? dense->buffer.data : NULL;
}

/* A NULL buffer or matrix arrives as a null pointer. A real takes the kernel's precision. */
#define CP_ARG_VALUE(type, value)                                                                  \
  {                                                                                                \
    sizeof(type), &(type)                                                                          \
    {                                                                                              \
      value                                                                                        \
    }                                                                                              \
  }
#define CP_ARG_BUFFER(buffer) CP_ARG_VALUE(cl_mem, cp_opencl_buffer(buffer))
#define CP_ARG_DENSE(dense) CP_ARG_VALUE(cl_mem, cp_opencl_cells(dense))
#define CP_ARG_UINT(value) CP_ARG_VALUE(cl_uint, value)
#define CP_ARG_ULONG(value) CP_ARG_VALUE(cl_ulong, value)
#define CP_ARG_REAL(value)                                                                         \
  {                                                                                                \
    sizeof(double), &(double){value}, TRUE                                                         \
  }

/* Queues a kernel of kernels/FILE.cl, which is built on first use, after common.cl, with `real` of
 * the given precision:
 *
 *   CpGrid grid = {{cp_groups(n, 256)}, {256}};
 *   cp_opencl_run(backend, "file", "scale", CP_FLOAT, grid, CP_ARG_BUFFER(x), CP_ARG_REAL(2));
 */
#define cp_opencl_run(backend, file, kernel, precision, grid, ...)                                 \
  cp_opencl_launch(backend, file, kernel, precision, grid, (const CpArgument[]){__VA_ARGS__, {0}})

void cp_opencl_launch(CpBackend *backend, const char *file, const char *name, CpPrecision precision,
                      CpGrid grid, const CpArgument *arguments);

/* Builds a file ahead of its first use. */
cl_program cp_opencl_build(CpBackend *backend, const char *file, CpPrecision precision);
