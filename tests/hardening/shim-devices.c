/* Platforms, devices, contexts and queues. A platform and its device are both a pointer to their
 * letter in the pose. */
#include "shim-private.h"

cl_int
clGetPlatformIDs(cl_uint num_entries, cl_platform_id *platforms, cl_uint *num_platforms)
{
  if (FAILS())
    return CL_OUT_OF_HOST_MEMORY;
  for (*num_platforms = 0; shim.devices[*num_platforms]; ++*num_platforms)
    platforms[*num_platforms] = (cl_platform_id)&shim.devices[*num_platforms];
  return *num_platforms > 0 ? CL_SUCCESS : CL_INVALID_PLATFORM;
}

cl_int
clGetPlatformInfo(cl_platform_id platform, cl_platform_info param_name, size_t param_value_size,
                  void *param_value, size_t *param_value_size_ret)
{
  g_assert_nonnull(platform);
  if (FAILS())
    return CL_OUT_OF_HOST_MEMORY;
  g_strlcpy(param_value, "Shim", param_value_size);
  return CL_SUCCESS;
}

cl_int
clGetDeviceIDs(cl_platform_id platform, cl_device_type device_type, cl_uint num_entries,
               cl_device_id *devices, cl_uint *num_devices)
{
  if (FAILS())
    return CL_OUT_OF_RESOURCES;
  devices[0] = (cl_device_id)platform;
  *num_devices = 1;
  return CL_SUCCESS;
}

#define LIMIT(number, limit) ((number) = (limit) ? (limit) : (number))

static void
disguise(cl_device_id device, cl_device_info what, size_t size, void *answer)
{
  gboolean is_gpu = *(const char *)device == 'g';

  if (what == CL_DEVICE_PLATFORM)
    *(cl_platform_id *)answer = (cl_platform_id)device;
  else if (what == CL_DEVICE_TYPE)
    *(cl_device_type *)answer = is_gpu ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU;
  else if (what == CL_DEVICE_NAME)
    g_strlcpy(answer, is_gpu ? "Graphics" : "Processor", size);
  else if (what == CL_DEVICE_DOUBLE_FP_CONFIG && shim.lacks_double)
    *(cl_device_fp_config *)answer = 0;
  else if (what == CL_DEVICE_COMPILER_AVAILABLE)
    *(cl_bool *)answer = !shim.lacks_compiler;
  else if (what == CL_DEVICE_GLOBAL_MEM_SIZE)
    LIMIT(*(cl_ulong *)answer, shim.memory);
  else if (what == CL_DEVICE_MAX_MEM_ALLOC_SIZE)
    LIMIT(*(cl_ulong *)answer, shim.largest_buffer);
  else if (what == CL_DEVICE_LOCAL_MEM_SIZE)
    LIMIT(*(cl_ulong *)answer, shim.local_memory);
  else if (what == CL_DEVICE_MAX_WORK_GROUP_SIZE)
    LIMIT(*(size_t *)answer, shim.largest_group);
  for (gsize axis = 0; what == CL_DEVICE_MAX_WORK_ITEM_SIZES && axis < 2; axis++)
    LIMIT(((size_t *)answer)[axis], shim.largest_axes[axis]);
}

cl_int
clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                void *param_value, size_t *param_value_size_ret)
{
  if (FAILS())
    return CL_OUT_OF_RESOURCES;
  g_assert_cmpint(REAL(clGetDeviceInfo)(shim_real_device, param_name, param_value_size, param_value,
                                        param_value_size_ret),
                  ==, CL_SUCCESS);
  disguise(device, param_name, param_value_size, param_value);
  return CL_SUCCESS;
}

cl_context
clCreateContext(const cl_context_properties *properties, cl_uint num_devices,
                const cl_device_id *devices,
                void (*pfn_notify)(const char *, const void *, size_t, void *), void *user_data,
                cl_int *errcode_ret)
{
  g_assert_true(properties && properties[0] == CL_CONTEXT_PLATFORM &&
                properties[1] == (cl_context_properties)devices[0]);
  if (FAILS())
    return shim_refuse(errcode_ret, CL_DEVICE_NOT_AVAILABLE);

  gpointer token = g_malloc(1);
  *errcode_ret = CL_SUCCESS;
  return shim_hold(token, token);
}

cl_int
clReleaseContext(cl_context context)
{
  shim_drop(context);
  return FAILS() ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
}

cl_command_queue
clCreateCommandQueue(cl_context context, cl_device_id device,
                     cl_command_queue_properties properties, cl_int *errcode_ret)
{
  shim_get_record(context);
  if (FAILS())
    return shim_refuse(errcode_ret, CL_OUT_OF_RESOURCES);
  return shim_hold(REAL(clCreateCommandQueue)(shim_get_real_context(), shim_real_device, properties,
                                              errcode_ret),
                   NULL);
}

cl_int
clReleaseCommandQueue(cl_command_queue command_queue)
{
  shim_drop(command_queue);
  REAL(clReleaseCommandQueue)(command_queue);
  return FAILS() ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
}

cl_int
clFinish(cl_command_queue command_queue)
{
  shim_get_record(command_queue);

  cl_int status = REAL(clFinish)(command_queue);
  return FAILS() ? CL_OUT_OF_RESOURCES : status;
}
