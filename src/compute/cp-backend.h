/* Where matrices live and are worked on: the CPU or an OpenCL device.
 *
 * An algorithm is written once, over groups of operations that each back end implements. Operations
 * return nothing. The first failure sticks to the back end and turns what follows into no-ops, as
 * does cancelling, so an algorithm calls cp_backend_check() before it trusts anything it has read.
 * A back end belongs to one thread. */
#pragma once

#include "cp-matrix.h"

#include <gio/gio.h>

typedef struct CpBackend CpBackend;
typedef struct CpProductOps CpProductOps;
typedef struct CpScoresOps CpScoresOps;
typedef struct CpSoftOps CpSoftOps;

typedef struct {
  CpBackend *backend;
  gsize size;
  void *data; /* the bytes themselves on the CPU, else a cl_mem; NULL if allocation failed */
} CpBuffer;

/* Laid out like a CpMatrix. The cells between columns and stride may hold anything. */
typedef struct {
  CpBuffer buffer;
  gsize rows;
  gsize columns;
  gsize stride;
  CpPrecision precision;
  CpMatrix *host; /* on the CPU, the owner of the cells; else NULL */
} CpDense;

typedef struct {
  void *(*allocate)(CpBackend *backend, gsize size);
  void (*release)(CpBuffer *buffer);
  void (*write)(CpBuffer *buffer, gsize offset, gsize size, const void *source);
  void (*read)(const CpBuffer *buffer, gsize offset, gsize size, void *target);
  void (*copy)(CpBuffer *target, const CpBuffer *source);
  void (*zero)(CpBuffer *buffer);
  void (*finish)(CpBackend *backend);
  void (*close)(CpBackend *backend);
} CpMemoryOps;

struct CpBackend {
  /* The groups of operations, each declared in the header of its name. */
  const CpMemoryOps *memory;
  const struct CpAssignOps *assign; /* needs has_double */
  const struct CpLinkageOps *linkage;
  const CpProductOps *product;
  const CpScoresOps *scores;
  const CpSoftOps *soft;

  char *name;
  gboolean is_host; /* the CPU back end: buffers are plain memory */
  gboolean is_gpu;
  gboolean has_double;
  guint64 device_memory; /* in bytes, as is the next; both 0 on the host */
  guint64 largest_buffer;

  double build_seconds;      /* spent on kernels since cp_backend_begin() */
  GCancellable *cancellable; /* borrowed; may be NULL */
  GError *error;
};

CpBackend *cp_backend_new_cpu(void);
/* The device is an index or CP_DEVICE_BEST_OPENCL. */
CpBackend *cp_backend_new_opencl(int device, GError **error);
/* Builds an OpenCL back end's kernels ahead of their first use. */
void cp_backend_warm_up(CpBackend *backend);
void cp_backend_free(CpBackend *backend);

/* Forgets an earlier failure and watches another cancellable. */
void cp_backend_begin(CpBackend *backend, GCancellable *cancellable);
/* Takes the error, and keeps it if it is the first. */
void cp_backend_fail(CpBackend *backend, GError *error);
/* Whether it has failed or been cancelled. Long loops poll this, from any thread. */
gboolean cp_backend_stopped(const CpBackend *backend);
/* Waits for the work under way; FALSE if it has failed or been cancelled. */
gboolean cp_backend_check(CpBackend *backend, GError **error);

/* Constructors never return NULL, and the content starts undefined unless it is given. */
CpBuffer *cp_buffer_new(CpBackend *backend, gsize size, const void *content);
/* Numbers converted to a precision. */
CpBuffer *cp_buffer_new_reals(CpBackend *backend, gsize count, const double *values,
                              CpPrecision precision);
void cp_buffer_free(CpBuffer *buffer);
void cp_buffer_write(CpBuffer *buffer, gsize offset, gsize size, const void *source);
/* Gives zeros once the back end has stopped. */
void cp_buffer_read(const CpBuffer *buffer, gsize offset, gsize size, void *target);
void cp_buffer_copy(CpBuffer *target, const CpBuffer *source);
void cp_buffer_zero(CpBuffer *buffer);

CpDense *cp_dense_new(CpBackend *backend, gsize rows, gsize columns, CpPrecision precision);
/* On the CPU these two share the cells rather than copy them. */
CpDense *cp_dense_upload(CpBackend *backend, CpMatrix *matrix);
CpMatrix *cp_dense_download(const CpDense *dense, GError **error);
void cp_dense_free(CpDense *dense);

/* Whether it has cells, and its back end has not stopped. */
static inline gboolean
cp_dense_is_usable(const CpDense *dense)
{
  return dense->buffer.size > 0 && !cp_backend_stopped(dense->buffer.backend);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpBackend, cp_backend_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpBuffer, cp_buffer_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpDense, cp_dense_free)
