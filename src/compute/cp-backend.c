#include "cp-backend.h"

void
cp_backend_free(CpBackend *backend)
{
  backend->memory->close(backend);
  g_clear_error(&backend->error);
  g_free(backend->name);
  g_free(backend);
}

void
cp_backend_begin(CpBackend *backend, GCancellable *cancellable)
{
  g_clear_error(&backend->error);
  backend->cancellable = cancellable;
  backend->build_seconds = 0;
}

void
cp_backend_fail(CpBackend *backend, GError *error)
{
  if (backend->error)
    g_error_free(error);
  else
    backend->error = error;
}

gboolean
cp_backend_stopped(const CpBackend *backend)
{
  return backend->error || g_cancellable_is_cancelled(backend->cancellable);
}

gboolean
cp_backend_check(CpBackend *backend, GError **error)
{
  backend->memory->finish(backend);
  if (g_cancellable_set_error_if_cancelled(backend->cancellable, error))
    return FALSE;
  if (backend->error)
    g_propagate_error(error, g_error_copy(backend->error));
  return !backend->error;
}

static CpBuffer
allocate(CpBackend *backend, gsize size)
{
  return (CpBuffer){backend, size,
                    cp_backend_stopped(backend) ? NULL : backend->memory->allocate(backend, size)};
}

CpBuffer *
cp_buffer_new(CpBackend *backend, gsize size, const void *content)
{
  CpBuffer *buffer = g_new(CpBuffer, 1);

  *buffer = allocate(backend, size);
  if (content)
    cp_buffer_write(buffer, 0, size, content);
  return buffer;
}

CpBuffer *
cp_buffer_new_reals(CpBackend *backend, gsize count, const double *values, CpPrecision precision)
{
  if (precision == CP_DOUBLE)
    return cp_buffer_new(backend, count * sizeof *values, values);

  g_autofree float *narrow = g_new(float, count);
  for (gsize i = 0; i < count; i++)
    narrow[i] = (float)values[i];
  return cp_buffer_new(backend, count * sizeof *narrow, narrow);
}

void
cp_buffer_free(CpBuffer *buffer)
{
  if (buffer->data)
    buffer->backend->memory->release(buffer);
  g_free(buffer);
}

static gboolean
has_work(const CpBuffer *buffer, gsize size)
{
  return size > 0 && !cp_backend_stopped(buffer->backend);
}

void
cp_buffer_write(CpBuffer *buffer, gsize offset, gsize size, const void *source)
{
  if (has_work(buffer, size))
    buffer->backend->memory->write(buffer, offset, size, source);
}

void
cp_buffer_read(const CpBuffer *buffer, gsize offset, gsize size, void *target)
{
  if (has_work(buffer, size))
    buffer->backend->memory->read(buffer, offset, size, target);
  if (size > 0 && cp_backend_stopped(buffer->backend))
    memset(target, 0, size);
}

void
cp_buffer_copy(CpBuffer *target, const CpBuffer *source)
{
  g_return_if_fail(target->size >= source->size);

  if (has_work(source, source->size))
    source->backend->memory->copy(target, source);
}

void
cp_buffer_zero(CpBuffer *buffer)
{
  if (has_work(buffer, buffer->size))
    buffer->backend->memory->zero(buffer);
}

static CpDense *
dense_new_shape(gsize rows, gsize columns, CpPrecision precision)
{
  CpDense *dense = g_new0(CpDense, 1);

  dense->rows = rows;
  dense->columns = columns;
  dense->stride = (columns + CP_MATRIX_ROW_ALIGNMENT - 1) & ~(gsize)(CP_MATRIX_ROW_ALIGNMENT - 1);
  dense->precision = precision;
  return dense;
}

CpDense *
cp_dense_new(CpBackend *backend, gsize rows, gsize columns, CpPrecision precision)
{
  CpDense *dense = dense_new_shape(rows, columns, precision);
  gsize size = rows * dense->stride * precision;
  GError *error = NULL;

  if (!backend->is_host || cp_backend_stopped(backend)) {
    dense->buffer = allocate(backend, size);
    return dense;
  }
  dense->host = cp_matrix_new(rows, columns, precision, &error);
  dense->buffer = (CpBuffer){backend, size, dense->host ? dense->host->cells : NULL};
  if (error)
    cp_backend_fail(backend, error);
  return dense;
}

/* Transfers go in pieces, so that cancelling is felt. */
#define TRANSFER_BYTES ((gsize)128 << 20)

CpDense *
cp_dense_upload(CpBackend *backend, CpMatrix *matrix)
{
  CpDense *dense = dense_new_shape(matrix->rows, matrix->columns, matrix->precision);
  gsize size = cp_matrix_size(matrix);

  if (backend->is_host) {
    dense->host = cp_matrix_ref(matrix);
    dense->buffer = (CpBuffer){backend, size, matrix->cells};
    return dense;
  }
  dense->buffer = allocate(backend, size);
  for (gsize done = 0; done < size; done += TRANSFER_BYTES)
    cp_buffer_write(&dense->buffer, done, MIN(TRANSFER_BYTES, size - done),
                    (char *)matrix->cells + done);
  return dense;
}

CpMatrix *
cp_dense_download(const CpDense *dense, GError **error)
{
  CpBackend *backend = dense->buffer.backend;
  gsize size = dense->buffer.size;

  if (!cp_backend_check(backend, error))
    return NULL;
  if (dense->host)
    return cp_matrix_ref(dense->host);

  g_autoptr(CpMatrix) matrix = cp_matrix_new(dense->rows, dense->columns, dense->precision, error);
  if (!matrix)
    return NULL;
  for (gsize done = 0; done < size && !cp_backend_stopped(backend); done += TRANSFER_BYTES)
    cp_buffer_read(&dense->buffer, done, MIN(TRANSFER_BYTES, size - done),
                   (char *)matrix->cells + done);
  return cp_backend_check(backend, error) ? g_steal_pointer(&matrix) : NULL;
}

void
cp_dense_free(CpDense *dense)
{
  if (dense->host)
    cp_matrix_unref(dense->host);
  else if (dense->buffer.data)
    dense->buffer.backend->memory->release(&dense->buffer);
  g_free(dense);
}
