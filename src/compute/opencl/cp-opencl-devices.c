#include "cp-opencl-devices.h"

#include "cp-error.h"
#include "cp-opencl.h"

#include <glib/gi18n-lib.h>

#define MOST_PLATFORMS 32
#define MOST_DEVICES 64 /* on each platform */

/* Of cl_device_id, in the order of the platforms. One that fails to answer has no devices. */
static GPtrArray *
list_ids(void)
{
  GPtrArray *ids = g_ptr_array_new();
  cl_platform_id platforms[MOST_PLATFORMS];
  cl_uint n_platforms = 0;

  if (clGetPlatformIDs(MOST_PLATFORMS, platforms, &n_platforms) != CL_SUCCESS)
    return ids;
  for (guint p = 0; p < MIN(n_platforms, MOST_PLATFORMS); p++) {
    cl_device_id devices[MOST_DEVICES];
    cl_uint count = 0;

    if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MOST_DEVICES, devices, &count) !=
        CL_SUCCESS)
      continue;
    for (guint d = 0; d < MIN(count, MOST_DEVICES); d++)
      g_ptr_array_add(ids, devices[d]);
  }
  return ids;
}

static cl_ulong
get_number(cl_device_id id, cl_device_info what)
{
  cl_ulong number = 0;

  clGetDeviceInfo(id, what, sizeof number, &number, NULL);
  return number;
}

static char *
dup_name(cl_device_id id)
{
  char name[256] = "";

  clGetDeviceInfo(id, CL_DEVICE_NAME, sizeof name - 1, name, NULL);
  return g_utf8_make_valid(g_strstrip(name), -1);
}

static char *
dup_platform_name(cl_device_id id)
{
  cl_platform_id platform = NULL;
  char name[256] = "";

  clGetDeviceInfo(id, CL_DEVICE_PLATFORM, sizeof platform, &platform, NULL);
  clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name - 1, name, NULL);
  return g_utf8_make_valid(g_strstrip(name), -1);
}

static gboolean
is_gpu(cl_device_id id)
{
  return (get_number(id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0;
}

static gboolean
has_double(cl_device_id id)
{
  return get_number(id, CL_DEVICE_DOUBLE_FP_CONFIG) != 0;
}

/* Double precision counts first, then being a GPU, then having memory of its own, then its size. */
static guint64
merit(cl_device_id id)
{
  cl_bool shares_memory = CL_TRUE;

  clGetDeviceInfo(id, CL_DEVICE_HOST_UNIFIED_MEMORY, sizeof shares_memory, &shares_memory, NULL);
  return (guint64)has_double(id) << 62 | (guint64)is_gpu(id) << 61 | (guint64)!shares_memory << 60 |
         get_number(id, CL_DEVICE_GLOBAL_MEM_SIZE) >> 20;
}

static guint
find_best(const GPtrArray *ids)
{
  guint best = 0;

  for (guint i = 1; i < ids->len; i++)
    if (merit(ids->pdata[i]) > merit(ids->pdata[best]))
      best = i;
  return best;
}

CpDevice *
cp_opencl_list_devices(GPtrArray *devices)
{
  g_autoptr(GPtrArray) ids = list_ids();
  guint first = devices->len;

  for (guint i = 0; i < ids->len; i++) {
    cl_device_id id = ids->pdata[i];
    CpDevice device = {
        .index = (int)i,
        .name = dup_name(id),
        .platform = dup_platform_name(id),
        .is_gpu = is_gpu(id),
        .has_double = has_double(id),
        .memory = get_number(id, CL_DEVICE_GLOBAL_MEM_SIZE),
    };

    g_ptr_array_add(devices, g_memdup2(&device, sizeof device));
  }
  return ids->len > 0 ? devices->pdata[first + find_best(ids)] : NULL;
}

cl_device_id
cp_opencl_find_device(int choice, CpBackend *backend, GError **error)
{
  g_autoptr(GPtrArray) ids = list_ids();
  guint index = choice == CP_DEVICE_BEST_OPENCL ? find_best(ids) : (guint)choice;

  if (ids->len == 0) {
    g_set_error_literal(error, CP_ERROR, CP_ERROR_DEVICE, _("No OpenCL device was found"));
    return NULL;
  }
  if (index >= ids->len) {
    g_set_error(error, CP_ERROR, CP_ERROR_OPTIONS,
                _("There is no OpenCL device %d; they are numbered from 0 to %u"), choice,
                ids->len - 1);
    return NULL;
  }

  cl_device_id id = ids->pdata[index];
  g_autofree char *name = dup_name(id);
  backend->name = g_strdup_printf("%s (OpenCL)", name);
  backend->is_gpu = is_gpu(id);
  backend->has_double = has_double(id);
  backend->device_memory = get_number(id, CL_DEVICE_GLOBAL_MEM_SIZE);
  backend->largest_buffer = get_number(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  return id;
}
