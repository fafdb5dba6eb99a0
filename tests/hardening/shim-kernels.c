/* Programs and kernels. The real programs are kept, so that each is built once. */
#include "shim-private.h"

#define MOST_ARGUMENTS 64
#define BUILD_LOG "error: no luck \xff\n"

typedef struct {
  cl_program real;
  char source[];
} Program;

typedef struct {
  const char *name;
  cl_mem buffers[MOST_ARGUMENTS];
} Kernel;

static GData *built;    /* by options and source */
static GData *launched; /* by name */

cl_program
clCreateProgramWithSource(cl_context context, cl_uint count, const char **strings,
                          const size_t *lengths, cl_int *errcode_ret)
{
  g_autoptr(GString) source = g_string_new(NULL);

  shim_get_record(context);
  if (FAILS())
    return shim_refuse(errcode_ret, CL_OUT_OF_HOST_MEMORY);
  for (guint i = 0; i < count; i++)
    g_string_append(source, strings[i]);

  Program *program = g_malloc0(sizeof *program + source->len + 1);
  g_strlcpy(program->source, source->str, source->len + 1);
  *errcode_ret = CL_SUCCESS;
  return shim_hold(program, program);
}

cl_int
clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
               const char *options, void (*pfn_notify)(cl_program, void *), void *user_data)
{
  Program *own = shim_get_record(program);
  const char *source = own->source;
  g_autofree char *key = g_strconcat(options, source, NULL);

  if (FAILS() || shim.lacks_double)
    return CL_BUILD_PROGRAM_FAILURE;
  own->real = g_datalist_get_data(&built, key);
  if (own->real)
    return CL_SUCCESS;
  own->real = REAL(clCreateProgramWithSource)(shim_get_real_context(), 1, &source, NULL, NULL);
  g_datalist_set_data(&built, key, own->real);
  g_assert_cmpint(REAL(clBuildProgram)(own->real, 1, &shim_real_device, options, NULL, NULL), ==,
                  CL_SUCCESS);
  return CL_SUCCESS;
}

cl_int
clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info param_name,
                      size_t param_value_size, void *param_value, size_t *param_value_size_ret)
{
  shim_get_record(program);
  if (FAILS())
    return CL_OUT_OF_RESOURCES;
  if (param_value)
    g_strlcpy(param_value, BUILD_LOG, param_value_size);
  if (param_value_size_ret)
    *param_value_size_ret = sizeof BUILD_LOG;
  return CL_SUCCESS;
}

cl_int
clReleaseProgram(cl_program program)
{
  shim_drop(program);
  return FAILS() ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
}

cl_kernel
clCreateKernel(cl_program program, const char *kernel_name, cl_int *errcode_ret)
{
  const Program *own = shim_get_record(program);

  if (FAILS())
    return shim_refuse(errcode_ret, CL_OUT_OF_RESOURCES);
  return shim_hold(REAL(clCreateKernel)(own->real, kernel_name, errcode_ret),
                   g_memdup2(&(Kernel){g_intern_string(kernel_name)}, sizeof(Kernel)));
}

cl_int
clReleaseKernel(cl_kernel kernel)
{
  shim_drop(kernel);
  REAL(clReleaseKernel)(kernel);
  return FAILS() ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
}

cl_int
clSetKernelArg(cl_kernel kernel, cl_uint arg_index, size_t arg_size, const void *arg_value)
{
  Kernel *own = shim_get_record(kernel);
  gboolean is_buffer = arg_value && arg_size == sizeof(cl_mem) && shim_holds(*(cl_mem *)arg_value);

  if (FAILS())
    return CL_OUT_OF_RESOURCES;
  own->buffers[arg_index] = is_buffer ? *(cl_mem *)arg_value : NULL;
  return REAL(clSetKernelArg)(kernel, arg_index, arg_size, arg_value);
}

static gboolean
exceeds(guint64 number, guint64 limit)
{
  return limit > 0 && number > limit;
}

/* To break a limit that the device has told is our mistake, and fails the test. */
static cl_int
check_launch(cl_kernel kernel, gsize across, gsize down)
{
  const Kernel *own = shim_get_record(kernel);
  cl_ulong local_memory = 0;
  cl_int status = CL_SUCCESS;

  REAL(clGetKernelWorkGroupInfo)
  (kernel, shim_real_device, CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_memory, &local_memory, NULL);
  if (exceeds(across * down, shim.largest_group) || exceeds(across, shim.largest_axes[0]) ||
      exceeds(down, shim.largest_axes[1]) || exceeds(local_memory, shim.local_memory))
    g_error("%s runs in groups of %zu by %zu, with %u bytes of local memory", own->name, across,
            down, (guint)local_memory);
  if (exceeds(across * down, shim.kernel_group))
    return CL_INVALID_WORK_GROUP_SIZE;
  for (guint i = 0; i < MOST_ARGUMENTS && status == CL_SUCCESS; i++)
    if (own->buffers[i])
      status = shim_use_buffer(own->buffers[i]);
  if (status == CL_SUCCESS)
    g_datalist_set_data(&launched, own->name, GINT_TO_POINTER(TRUE));
  return status;
}

cl_int
clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                       const size_t *global_work_offset, const size_t *global_work_size,
                       const size_t *local_work_size, cl_uint num_events_in_wait_list,
                       const cl_event *event_wait_list, cl_event *event)
{
  cl_int status =
      FAILS() ? CL_OUT_OF_RESOURCES
              : check_launch(kernel, local_work_size[0], work_dim > 1 ? local_work_size[1] : 1);

  return status != CL_SUCCESS
             ? status
             : REAL(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset,
                                            global_work_size, local_work_size,
                                            num_events_in_wait_list, event_wait_list, event);
}

gboolean
shim_has_launched(const char *kernel)
{
  return g_datalist_get_data(&launched, kernel) != NULL;
}
