/* The choice of device, and its failures. This program defines some of OpenCL's functions itself,
 * so that one real device can pose as several, lack something, or break. */
#include "cp-error.h"
#include "harness.h"

#include <CL/cl.h>
#include <dlfcn.h>

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

static struct Pose {
  const char *devices; /* a platform for each letter: c for a processor, g for a GPU */
  gboolean lacks_double;
  cl_ulong largest_buffer; /* 0 for the real one */
  guint failing_launch;    /* 0 for none */
  guint launches;
  guint listings;
} pose;

static cl_platform_id real_platform;
static cl_device_id real_device;

/* A platform and its device are both a pointer to their letter. */
cl_int
clGetPlatformIDs(cl_uint num_entries, cl_platform_id *platforms, cl_uint *num_platforms)
{
  if (!pose.devices)
    return REAL(clGetPlatformIDs)(num_entries, platforms, num_platforms);
  pose.listings++;
  for (*num_platforms = 0; pose.devices[*num_platforms]; ++*num_platforms)
    platforms[*num_platforms] = (cl_platform_id)&pose.devices[*num_platforms];
  return *num_platforms > 0 ? CL_SUCCESS : CL_INVALID_PLATFORM;
}

static gboolean
is_posed(const void *handle)
{
  return pose.devices && (gsize)handle - (gsize)pose.devices < strlen(pose.devices);
}

cl_int
clGetDeviceIDs(cl_platform_id platform, cl_device_type device_type, cl_uint num_entries,
               cl_device_id *devices, cl_uint *num_devices)
{
  if (!is_posed(platform))
    return REAL(clGetDeviceIDs)(platform, device_type, num_entries, devices, num_devices);
  devices[0] = (cl_device_id)platform;
  *num_devices = 1;
  return CL_SUCCESS;
}

cl_int
clGetDeviceInfo(cl_device_id device, cl_device_info param_name, size_t param_value_size,
                void *param_value, size_t *param_value_size_ret)
{
  gboolean posed = is_posed(device);
  gboolean gpu = posed && *(const char *)device == 'g';

  if (posed && param_name == CL_DEVICE_TYPE)
    *(cl_device_type *)param_value = gpu ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU;
  else if (posed && param_name == CL_DEVICE_NAME)
    g_strlcpy(param_value, gpu ? "Graphics" : "Processor", param_value_size);
  else if (posed && param_name == CL_DEVICE_DOUBLE_FP_CONFIG && pose.lacks_double)
    *(cl_device_fp_config *)param_value = 0;
  else if (posed && param_name == CL_DEVICE_MAX_MEM_ALLOC_SIZE && pose.largest_buffer)
    *(cl_ulong *)param_value = pose.largest_buffer;
  else
    return REAL(clGetDeviceInfo)(posed ? real_device : device, param_name, param_value_size,
                                 param_value, param_value_size_ret);
  return CL_SUCCESS;
}

cl_context
clCreateContext(const cl_context_properties *properties, cl_uint num_devices,
                const cl_device_id *devices,
                void (*pfn_notify)(const char *, const void *, size_t, void *), void *user_data,
                cl_int *errcode_ret)
{
  return REAL(clCreateContext)(properties, 1, &real_device, pfn_notify, user_data, errcode_ret);
}

cl_command_queue
clCreateCommandQueue(cl_context context, cl_device_id device,
                     cl_command_queue_properties properties, cl_int *errcode_ret)
{
  return REAL(clCreateCommandQueue)(context, real_device, properties, errcode_ret);
}

cl_int
clBuildProgram(cl_program program, cl_uint num_devices, const cl_device_id *device_list,
               const char *options, void (*pfn_notify)(cl_program, void *), void *user_data)
{
  return REAL(clBuildProgram)(program, 1, &real_device, options, pfn_notify, user_data);
}

cl_int
clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                       const size_t *global_work_offset, const size_t *global_work_size,
                       const size_t *local_work_size, cl_uint num_events_in_wait_list,
                       const cl_event *event_wait_list, cl_event *event)
{
  if (++pose.launches == pose.failing_launch)
    return CL_OUT_OF_RESOURCES;
  return REAL(clEnqueueNDRangeKernel)(command_queue, kernel, work_dim, global_work_offset,
                                      global_work_size, local_work_size, num_events_in_wait_list,
                                      event_wait_list, event);
}

static void
note_index(CpSnapshot *snapshot, gpointer data)
{
  guint *next = data;

  g_assert_true(snapshot->index == *next || snapshot->index == 0);
  *next = snapshot->index + 1;
}

/* Matches a small graph with its copy, and checks where that ran, what was said, and the answer. */
static void
assert_runs_on(int choice, gboolean warm, const char *device, const char *note)
{
  CpRandom random = {1};
  g_autoptr(CpGraph) a = family_random(30, 0.3, FALSE, &random);
  g_autoptr(CpGraph) b = family_damage(a, 0, 0, &random, NULL);
  g_autoptr(CpOptions) options = cp_options_new();
  g_autoptr(CpSolver) solver = cp_solver_new();
  g_autoptr(GError) error = NULL;
  guint snapshots = 0;

  options->method = CP_METHOD_GASM;
  options->device = choice;
  if (warm)
    cp_solver_warm_up(solver);

  g_autoptr(CpResult) result = cp_solver_match(
      solver, a, b, options, &(CpObserver){NULL, note_index, &snapshots}, NULL, &error);
  g_assert_no_error(error);
  g_assert_true(g_str_has_prefix(result->device, device));
  g_assert_cmpuint(result->notes->len, ==, note != NULL);
  g_assert_true(!note || g_pattern_match_simple(note, result->notes->pdata[0]));
  g_assert_cmpuint(result->final.edges_conserved, ==, a->n_edges);
  g_assert_cmpuint(snapshots, ==, result->iterations);
}

static gboolean
has_device(void)
{
  if (!real_device)
    g_test_skip("no OpenCL device");
  return real_device != NULL;
}

static void
test_no_platform(void)
{
  pose = (struct Pose){""};

  g_autoptr(GPtrArray) devices = cp_device_list();
  g_assert_cmpuint(devices->len, ==, 1);
  g_assert_true(((CpDevice *)devices->pdata[0])->preferred);
  assert_runs_on(CP_DEVICE_AUTO, TRUE, "CPU", NULL);
  assert_runs_on(CP_DEVICE_BEST_OPENCL, FALSE, "CPU", "No OpenCL device*on the CPU.");
}

static void
test_gpu_preferred(void)
{
  static const char *const orders[] = {"cg", "gc", "c"};

  for (gsize i = 0; i < G_N_ELEMENTS(orders) && has_device(); i++) {
    pose = (struct Pose){orders[i]};

    g_autoptr(GPtrArray) devices = cp_device_list();
    gboolean has_gpu = strchr(orders[i], 'g') != NULL;
    for (guint k = 0; k < devices->len; k++) {
      const CpDevice *device = devices->pdata[k];

      g_assert_cmpint(device->preferred, ==, has_gpu ? device->is_gpu : k == 0);
    }
    assert_runs_on(CP_DEVICE_BEST_OPENCL, FALSE, has_gpu ? "Graphics" : "Processor", NULL);
    if (i != 1)
      assert_runs_on(CP_DEVICE_AUTO, TRUE, has_gpu ? "Graphics" : "CPU", NULL);
  }
}

static void
test_auto_by_size(void)
{
  g_autoptr(CpGraph) large = family_path(9000, FALSE);
  g_autoptr(CpOptions) options = cp_options_new();
  g_autoptr(CpSolver) solver = cp_solver_new();

  if (!has_device())
    return;
  pose = (struct Pose){"cg", .largest_buffer = 1 << 30};
  assert_runs_on(CP_DEVICE_AUTO, FALSE, "CPU", NULL);
  g_assert_cmpuint(pose.listings, ==, 0);

  g_autofree char *name = cp_solver_dup_device_name(solver, large, large, options);
  g_assert_cmpstr(name, ==, "Graphics (OpenCL)");

  options->device = 2;
  assert_refused(large, large, options, CP_ERROR_OPTIONS, "*no OpenCL device 2*0 to 1");
}

static void
test_unfit_device(void)
{
  if (!has_device())
    return;
  pose = (struct Pose){"g", .lacks_double = TRUE};
  assert_runs_on(0, FALSE, "CPU", "Graphics*no double precision*on the CPU.");
  pose = (struct Pose){"g", .largest_buffer = 1000};
  assert_runs_on(0, FALSE, "CPU", "Graphics*cannot hold*on the CPU.");
}

static void
test_failure_midway(void)
{
  if (!has_device())
    return;
  pose = (struct Pose){"g"};
  assert_runs_on(0, FALSE, "Graphics", NULL);

  guint launches = pose.launches;
  for (guint k = 0; k <= 4; k++) {
    pose = (struct Pose){"g", .failing_launch = 1 + k * (launches - 1) / 4};
    assert_runs_on(0, FALSE, "CPU", "Graphics*failed in *on the CPU.");
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  if (clGetPlatformIDs(1, &real_platform, NULL) == CL_SUCCESS)
    clGetDeviceIDs(real_platform, CL_DEVICE_TYPE_ALL, 1, &real_device, NULL);
  g_test_add_func("/devices/no-platform", test_no_platform);
  g_test_add_func("/devices/gpu-preferred", test_gpu_preferred);
  g_test_add_func("/devices/auto-by-size", test_auto_by_size);
  g_test_add_func("/devices/unfit", test_unfit_device);
  g_test_add_func("/devices/failure-midway", test_failure_midway);
  return g_test_run();
}
