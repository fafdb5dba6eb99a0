#include "cp-memory.h"

#include <omp.h>
#include <sys/resource.h>

#define UNLIMITED G_MAXUINT64

/* The number after a key in a file of the kernel's, times a unit. */
static guint64
read_number(const char *folder, const char *name, const char *key, guint64 unit, guint64 absent)
{
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_autofree char *text = NULL;
  const char *found = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, key) : NULL;
  char *end;

  if (!found)
    return absent;
  found += strlen(key);
  guint64 number = g_ascii_strtoull(found, &end, 10);
  return end == found ? absent : number * unit;
}

static guint64
room(guint64 limit, guint64 used)
{
  return limit - MIN(used, limit);
}

typedef struct {
  const char *controller; /* as in /proc/self/cgroup */
  const char *mount;
  const char *limit;
  const char *usage;
  const char *cache; /* the part of the usage that can be given up */
} Hierarchy;

static const Hierarchy hierarchies[] = {
    {"0::", "/sys/fs/cgroup", "memory.max", "memory.current", "\nfile "},
    {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes",
     "\ntotal_cache "},
};

/* Every group from ours up to the root can set a limit. */
static guint64
room_in_groups(const char *root, const Hierarchy *hierarchy, const char *membership)
{
  const char *line = strstr(membership, hierarchy->controller);
  guint64 least = UNLIMITED;

  if (!line)
    return least;
  line += strlen(hierarchy->controller);

  g_autofree char *group = g_strndup(line, strcspn(line, "\n"));
  for (char *end = group + strlen(group); end; end = strrchr(group, '/')) {
    *end = '\0';

    g_autofree char *folder = g_strconcat(root, hierarchy->mount, group, NULL);
    guint64 limit = read_number(folder, hierarchy->limit, "", 1, UNLIMITED);
    if (limit != UNLIMITED) {
      guint64 used = room(read_number(folder, hierarchy->usage, "", 1, 0),
                          read_number(folder, "memory.stat", hierarchy->cache, 1, 0));

      least = MIN(least, room(limit, used));
    }
  }
  return least;
}

static guint64
room_in_limit(int resource, const char *usage_key)
{
  struct rlimit limit;

  if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
    return UNLIMITED;
  return room(limit.rlim_cur, read_number("/proc/self", "status", usage_key, 1024, 0));
}

guint64
cp_memory_mappable(void)
{
  guint64 of_all = room_in_limit(RLIMIT_AS, "VmSize:");
  guint64 of_data = room_in_limit(RLIMIT_DATA, "VmData:");

  return MIN(of_all, of_data);
}

guint64
cp_memory_available_under(const char *root)
{
  g_autofree char *path = g_build_filename(root, "proc/self/cgroup", NULL);
  g_autofree char *membership = NULL;
  guint64 least = read_number(root, "proc/meminfo", "MemAvailable:", 1024, UNLIMITED);

  g_file_get_contents(path, &membership, NULL, NULL);
  for (gsize i = 0; membership && i < G_N_ELEMENTS(hierarchies); i++) {
    guint64 allowed = room_in_groups(root, &hierarchies[i], membership);

    least = MIN(least, allowed);
  }
  return least;
}

guint64
cp_memory_available(void)
{
  guint64 mappable = cp_memory_mappable();
  guint64 available = cp_memory_available_under("/");

  return MIN(mappable, available);
}

void
cp_memory_limit_threads(double job_bytes)
{
  guint64 mappable = cp_memory_mappable();

  if (mappable == UNLIMITED)
    return;

  double running = (double)read_number("/proc/self", "status", "Threads:", 1, 1);
  double most = running + MAX((double)mappable - job_bytes, 0) / CP_THREAD_BYTES;
  if (most < omp_get_max_threads())
    omp_set_num_threads((int)most);
}
