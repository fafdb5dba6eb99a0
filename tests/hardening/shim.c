/* The pose, and the records of calls and objects. */
#include "shim-private.h"

#include <dlfcn.h>
#include <execinfo.h>

#define STACK_DEPTH 9

Pose shim;
cl_device_id shim_real_device;

static GArray *calls;
static GHashTable *objects;

gpointer
shim_find_real(const char *function)
{
  static void *library;

  if (!library)
    library = dlopen("libOpenCL.so.1", RTLD_NOW);
  return dlsym(library, function);
}

gboolean
shim_has_device(void)
{
  cl_platform_id platform;
  cl_device_fp_config doubles = 0;

  if (shim_real_device || (REAL(clGetPlatformIDs)(1, &platform, NULL) == CL_SUCCESS &&
                           REAL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &shim_real_device,
                                                NULL) == CL_SUCCESS))
    REAL(clGetDeviceInfo)
  (shim_real_device, CL_DEVICE_DOUBLE_FP_CONFIG, sizeof doubles, &doubles, NULL);
  if (!doubles)
    g_test_skip("no OpenCL device with double precision");
  return doubles != 0;
}

cl_context
shim_get_real_context(void)
{
  static cl_context context;

  if (!context)
    context = REAL(clCreateContext)(NULL, 1, &shim_real_device, NULL, NULL, NULL);
  return context;
}

void
shim_assert_all_released(void)
{
  g_assert_cmpuint(objects ? g_hash_table_size(objects) : 0, ==, 0);
}

void
shim_pose(Pose pose)
{
  shim_assert_all_released();
  if (!calls) {
    calls = g_array_new(FALSE, FALSE, sizeof(Call));
    objects = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  }
  g_array_set_size(calls, 0);
  shim = pose;
}

const GArray *
shim_get_calls(void)
{
  return calls;
}

gboolean
shim_call_fails(const char *function)
{
  void *frames[STACK_DEPTH];
  Call call = {function};

  /* Unwinding is slow, and only a sound run's stacks are looked at. */
  for (int i = shim.failing_call ? 0 : backtrace(frames, STACK_DEPTH); i-- > 0;)
    call.stack = call.stack * 31 + g_direct_hash(frames[i]);
  g_array_append_val(calls, call);
  return shim.stays_broken ? calls->len >= shim.failing_call : calls->len == shim.failing_call;
}

gpointer
shim_hold(gpointer object, gpointer record)
{
  g_assert_nonnull(object);
  g_assert_true(g_hash_table_insert(objects, object, record));
  return object;
}

gboolean
shim_holds(gconstpointer object)
{
  return g_hash_table_contains(objects, object);
}

gpointer
shim_get_record(gconstpointer object)
{
  g_assert_true(shim_holds(object));
  return g_hash_table_lookup(objects, object);
}

void
shim_drop(gconstpointer object)
{
  g_assert_true(g_hash_table_remove(objects, object));
}
