#include "shim-private.h"

/* As a number or an index, huge. */
#define JUNK 0x7f

typedef struct {
  gsize size;
  gboolean is_counted;
} Buffer;

static guint64 bytes_in_use;

cl_int
shim_use_buffer(cl_mem buffer)
{
  Buffer *record = shim_get_record(buffer);
  guint64 room = shim.free_memory ? shim.free_memory : shim.memory;

  if (record->is_counted)
    return CL_SUCCESS;
  if (room && bytes_in_use + record->size > room)
    return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  bytes_in_use += record->size;
  record->is_counted = TRUE;
  return CL_SUCCESS;
}

static void
release(cl_mem buffer)
{
  const Buffer *record = shim_get_record(buffer);

  bytes_in_use -= record->is_counted ? record->size : 0;
  shim_drop(buffer);
  REAL(clReleaseMemObject)(buffer);
}

/* A new buffer is full of junk, as a real device's may be. */
cl_mem
clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host_ptr,
               cl_int *errcode_ret)
{
  shim_get_record(context);
  g_assert_null(host_ptr);
  if (FAILS())
    return shim_refuse(errcode_ret, CL_MEM_OBJECT_ALLOCATION_FAILURE);
  if (shim.largest_buffer && size > shim.largest_buffer)
    return shim_refuse(errcode_ret, CL_INVALID_BUFFER_SIZE);

  g_autofree void *junk = memset(g_malloc(size), JUNK, size);
  cl_mem buffer =
      shim_hold(REAL(clCreateBuffer)(shim_get_real_context(), flags | CL_MEM_COPY_HOST_PTR, size,
                                     junk, errcode_ret),
                g_memdup2(&(Buffer){size}, sizeof(Buffer)));
  if (shim.allocates_lazily || shim_use_buffer(buffer) == CL_SUCCESS)
    return buffer;
  release(buffer);
  return shim_refuse(errcode_ret, CL_MEM_OBJECT_ALLOCATION_FAILURE);
}

cl_int
clReleaseMemObject(cl_mem memobj)
{
  release(memobj);
  return FAILS() ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
}

cl_int
clEnqueueWriteBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_write,
                     size_t offset, size_t size, const void *ptr, cl_uint num_events_in_wait_list,
                     const cl_event *event_wait_list, cl_event *event)
{
  cl_int status = FAILS() ? CL_OUT_OF_RESOURCES : shim_use_buffer(buffer);

  return status != CL_SUCCESS
             ? status
             : REAL(clEnqueueWriteBuffer)(command_queue, buffer, blocking_write, offset, size, ptr,
                                          num_events_in_wait_list, event_wait_list, event);
}

cl_int
clEnqueueReadBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_read,
                    size_t offset, size_t size, void *ptr, cl_uint num_events_in_wait_list,
                    const cl_event *event_wait_list, cl_event *event)
{
  cl_int status = FAILS() ? CL_OUT_OF_RESOURCES : shim_use_buffer(buffer);

  memset(ptr, JUNK, size);
  return status != CL_SUCCESS
             ? status
             : REAL(clEnqueueReadBuffer)(command_queue, buffer, blocking_read, offset, size, ptr,
                                         num_events_in_wait_list, event_wait_list, event);
}

cl_int
clEnqueueCopyBuffer(cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_buffer,
                    size_t src_offset, size_t dst_offset, size_t size,
                    cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                    cl_event *event)
{
  cl_int status = FAILS() ? CL_OUT_OF_RESOURCES : shim_use_buffer(dst_buffer);

  shim_get_record(src_buffer);
  return status != CL_SUCCESS
             ? status
             : REAL(clEnqueueCopyBuffer)(command_queue, src_buffer, dst_buffer, src_offset,
                                         dst_offset, size, num_events_in_wait_list, event_wait_list,
                                         event);
}
