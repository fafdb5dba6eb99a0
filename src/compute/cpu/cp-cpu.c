#include "cp-cpu.h"

#include "cp-assign-ops.h"
#include "cp-error.h"
#include "cp-scores.h"
#include "cp-soft.h"
#include "linkage/cp-linkage-ops.h"

#include <glib/gi18n-lib.h>
#include <omp.h>

#define PIECE_BYTES ((gsize)1 << 20)

static void *
allocate(CpBackend *backend, gsize size)
{
  void *data = NULL;

  if (posix_memalign(&data, 64, MAX(size, 1)) == 0)
    return data;

  g_autofree char *needed = g_format_size(size);
  cp_backend_fail(backend, g_error_new(CP_ERROR, CP_ERROR_MEMORY,
                                       _("There is not enough memory for another %s"), needed));
  return NULL;
}

static void
release(CpBuffer *buffer)
{
  free(buffer->data);
}

static void
write_bytes(CpBuffer *buffer, gsize offset, gsize size, const void *source)
{
  memcpy((char *)buffer->data + offset, source, size);
}

static void
read_bytes(const CpBuffer *buffer, gsize offset, gsize size, void *target)
{
  memcpy(target, (char *)buffer->data + offset, size);
}

/* A NULL source stands for zeros. */
static void
fill(CpBuffer *target, const char *source, gsize size)
{
#pragma omp parallel for if (size > PIECE_BYTES)
  for (gsize done = 0; done < size; done += PIECE_BYTES) {
    if (cp_backend_stopped(target->backend))
      continue;
    if (source)
      memcpy((char *)target->data + done, source + done, MIN(PIECE_BYTES, size - done));
    else
      memset((char *)target->data + done, 0, MIN(PIECE_BYTES, size - done));
  }
}

static void
copy(CpBuffer *target, const CpBuffer *source)
{
  fill(target, source->data, source->size);
}

static void
zero(CpBuffer *buffer)
{
  fill(buffer, NULL, buffer->size);
}

static void
do_nothing(CpBackend *backend)
{
}

static const CpMemoryOps memory_ops = {
    .allocate = allocate,
    .release = release,
    .write = write_bytes,
    .read = read_bytes,
    .copy = copy,
    .zero = zero,
    .finish = do_nothing,
    .close = do_nothing,
};

char *
cp_cpu_dup_name(void)
{
  int threads = omp_get_max_threads();

  return g_strdup_printf(
      g_dngettext(GETTEXT_PACKAGE, "CPU (%d thread)", "CPU (%d threads)", threads), threads);
}

CpBackend *
cp_backend_new_cpu(void)
{
  CpBackend backend = {
      .memory = &memory_ops,
      .assign = &cp_cpu_assign_ops,
      .product = &cp_cpu_product_ops,
      .scores = &cp_cpu_scores_ops,
      .soft = &cp_cpu_soft_ops,
      .linkage = &cp_cpu_linkage_ops,
      .name = cp_cpu_dup_name(),
      .is_host = TRUE,
      .has_double = TRUE,
  };

  return g_memdup2(&backend, sizeof backend);
}
