#include "cp-opencl-devices.h"

#include "cp-error.h"
#include "cp-memory.h"
#include "cp-opencl.h"

#include <glib/gi18n-lib.h>

#define MOST_PLATFORMS 32
#define MOST_DEVICES 64 /* on each platform */
#define MOST_AXES 32
#define NAME_BYTES 1024

/* The work groups that the kernels can be built for, the best first, and what each needs. */
static const struct {
  gsize items;
  gsize second_axis;
  cl_ulong local_memory;
} groups[] = {{256, 16, 32 << 10}, {64, 4, 16 << 10}};

/* What a driver says of a device. */
typedef struct {
  cl_device_id id;
  cl_int status; /* of the first question that it failed to answer */
  cl_platform_id platform;
  char name[NAME_BYTES];
  cl_device_type type;
  cl_device_fp_config doubles;
  cl_bool is_available;
  cl_bool has_compiler;
  cl_bool shares_memory;
  cl_uint compute_units;
  cl_ulong memory;
  cl_ulong largest_buffer;
  cl_ulong local_memory;
  gsize largest_group;
  gsize largest_axes[MOST_AXES];
} Facts;

static void
ask(Facts *facts, cl_device_info what, gsize size, void *answer)
{
  if (facts->status == CL_SUCCESS)
    facts->status = clGetDeviceInfo(facts->id, what, size, answer, NULL);
}

#define ASK(facts, what, field) ask(facts, what, sizeof(facts)->field, &(facts)->field)

static void
gather_facts(Facts *facts)
{
  ASK(facts, CL_DEVICE_NAME, name);
  ASK(facts, CL_DEVICE_PLATFORM, platform);
  ASK(facts, CL_DEVICE_TYPE, type);
  ASK(facts, CL_DEVICE_AVAILABLE, is_available);
  ASK(facts, CL_DEVICE_COMPILER_AVAILABLE, has_compiler);
  ASK(facts, CL_DEVICE_HOST_UNIFIED_MEMORY, shares_memory);
  ASK(facts, CL_DEVICE_MAX_COMPUTE_UNITS, compute_units);
  ASK(facts, CL_DEVICE_GLOBAL_MEM_SIZE, memory);
  ASK(facts, CL_DEVICE_MAX_MEM_ALLOC_SIZE, largest_buffer);
  ASK(facts, CL_DEVICE_LOCAL_MEM_SIZE, local_memory);
  ASK(facts, CL_DEVICE_MAX_WORK_GROUP_SIZE, largest_group);
  ASK(facts, CL_DEVICE_MAX_WORK_ITEM_SIZES, largest_axes);
  ASK(facts, CL_DEVICE_DOUBLE_FP_CONFIG, doubles);
  facts->largest_group = MIN(facts->largest_group, facts->largest_axes[0]);
}

static gboolean
has_room_to_start(void)
{
  static int had_room;

  if (cp_memory_mappable() >= cp_device_start_bytes())
    g_atomic_int_set(&had_room, TRUE);
  return g_atomic_int_get(&had_room);
}

/* Of Facts, in the order of the platforms. One that fails to answer has no devices. */
static GArray *
list_facts(void)
{
  /* Drivers start during these calls, and not all can take two threads doing so. */
  static GMutex start_lock;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&start_lock);
  GArray *list = g_array_new(FALSE, FALSE, sizeof(Facts));
  cl_platform_id platforms[MOST_PLATFORMS];
  cl_uint n_platforms = 0;

  if (!has_room_to_start() ||
      clGetPlatformIDs(MOST_PLATFORMS, platforms, &n_platforms) != CL_SUCCESS)
    return list;
  for (guint p = 0; p < MIN(n_platforms, MOST_PLATFORMS); p++) {
    cl_device_id ids[MOST_DEVICES];
    cl_uint count = 0;

    if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MOST_DEVICES, ids, &count) != CL_SUCCESS)
      continue;
    for (guint d = 0; d < MIN(count, MOST_DEVICES); d++) {
      Facts facts = {ids[d]};

      gather_facts(&facts);
      g_array_append_val(list, facts);
    }
  }
  return list;
}

static char *
dup_tidy(const char *name)
{
  char *tidy = g_strstrip(g_utf8_make_valid(name, (gssize)strnlen(name, NAME_BYTES)));

  if (*tidy)
    return tidy;
  g_free(tidy);
  return g_strdup(_("Unknown"));
}

static char *
dup_platform_name(const Facts *facts)
{
  char name[NAME_BYTES];
  gboolean known = facts->platform && clGetPlatformInfo(facts->platform, CL_PLATFORM_NAME,
                                                        sizeof name, name, NULL) == CL_SUCCESS;

  return dup_tidy(known ? name : "");
}

static gboolean
is_gpu(const Facts *facts)
{
  return (facts->type & CL_DEVICE_TYPE_GPU) != 0;
}

/* 0 if none fits. */
static gsize
choose_group(const Facts *facts)
{
  for (gsize i = 0; i < G_N_ELEMENTS(groups); i++)
    if (groups[i].items <= facts->largest_group &&
        groups[i].second_axis <= facts->largest_axes[1] &&
        groups[i].local_memory <= facts->local_memory)
      return groups[i].items;
  return 0;
}

static gboolean
is_usable(const Facts *facts)
{
  return facts->status == CL_SUCCESS && facts->is_available && facts->has_compiler &&
         choose_group(facts) > 0;
}

/* Double precision counts first, then being a GPU, then having memory of its own, then its size. */
static guint64
merit(const Facts *facts)
{
  return (guint64)is_usable(facts) << 63 | (guint64)(facts->doubles != 0) << 62 |
         (guint64)is_gpu(facts) << 61 | (guint64)!facts->shares_memory << 60 | facts->memory >> 20;
}

static guint
find_best(const GArray *list)
{
  guint best = 0;

  for (guint i = 1; i < list->len; i++)
    if (merit(&g_array_index(list, Facts, i)) > merit(&g_array_index(list, Facts, best)))
      best = i;
  return best;
}

CpDevice *
cp_opencl_list_devices(GPtrArray *devices)
{
  g_autoptr(GArray) list = list_facts();
  guint best_index = find_best(list);
  CpDevice *best = NULL;

  for (guint i = 0; i < list->len; i++) {
    const Facts *facts = &g_array_index(list, Facts, i);
    CpDevice *device = g_new(CpDevice, 1);

    *device = (CpDevice){
        .index = (int)i,
        .name = dup_tidy(facts->name),
        .platform = dup_platform_name(facts),
        .is_gpu = is_gpu(facts),
        .has_double = facts->doubles != 0,
        .memory = facts->memory,
    };
    g_ptr_array_add(devices, device);
    if (i == best_index && is_usable(facts))
      best = device;
  }
  return best;
}

static void
refuse(CpBackend *backend, const Facts *facts)
{
  gsize last = G_N_ELEMENTS(groups) - 1;

  if (!cp_opencl_succeeded(backend, facts->status, "clGetDeviceInfo"))
    return;
  if (!facts->is_available || !facts->has_compiler)
    cp_opencl_fail(backend, _("%s is not available, or has no compiler"), backend->name);
  else if (facts->local_memory < groups[last].local_memory)
    cp_opencl_fail(backend, _("%s has less than %u KiB of local memory"), backend->name,
                   (guint)(groups[last].local_memory >> 10));
  else
    cp_opencl_fail(backend, _("%s cannot run work-groups of %u items"), backend->name,
                   (guint)groups[last].items);
}

static void
adopt(CpOpencl *opencl, const Facts *facts)
{
  g_autofree char *name = dup_tidy(facts->name);

  opencl->base.name = g_strdup_printf("%s (OpenCL)", name);
  opencl->base.is_gpu = is_gpu(facts);
  opencl->base.has_double = facts->doubles != 0;
  opencl->base.device_memory = facts->memory;
  opencl->base.largest_buffer = facts->largest_buffer;
  opencl->platform = facts->platform;
  opencl->device = facts->id;
  opencl->compute_units = MAX(facts->compute_units, 1);
  opencl->group = choose_group(facts);
  opencl->largest_group = facts->largest_group;
  if (!is_usable(facts))
    refuse(&opencl->base, facts);
}

void
cp_opencl_find_device(CpOpencl *opencl, int choice)
{
  g_autoptr(GArray) list = list_facts();
  guint index = choice == CP_DEVICE_BEST_OPENCL ? find_best(list) : (guint)choice;

  if (list->len == 0 && !has_room_to_start())
    cp_opencl_fail(&opencl->base, _("The memory limit leaves too little to start OpenCL"));
  else if (list->len == 0)
    cp_opencl_fail(&opencl->base, _("No OpenCL device was found"));
  else if (index >= list->len)
    cp_backend_fail(&opencl->base,
                    g_error_new(CP_ERROR, CP_ERROR_OPTIONS,
                                _("There is no OpenCL device %d; they are numbered from 0 to %u"),
                                choice, list->len - 1));
  else
    adopt(opencl, &g_array_index(list, Facts, index));
}
