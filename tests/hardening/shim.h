/* OpenCL's functions, defined in the test program in front of the real ones. Through them one real
 * device poses as others, enforces their limits, fails on demand and counts what is not released.
 *
 * Only one thread may call OpenCL at a time. */
#pragma once

#include <glib.h>

/* A limit of 0 is the real device's. */
typedef struct {
  const char *devices; /* a platform for each letter: c for a processor, g for a GPU */
  gboolean lacks_double;
  gboolean lacks_compiler;
  guint64 memory;
  guint64 largest_buffer;
  guint64 local_memory;
  guint64 free_memory;       /* what can really be allocated, which the device does not tell */
  gboolean allocates_lazily; /* so that a lack of memory shows when a buffer is first used */
  gsize largest_group;
  gsize largest_axes[2];
  gsize kernel_group; /* the limit of each kernel, which the device does not tell */

  guint failing_call; /* counted from 1 */
  gboolean stays_broken;
} Pose;

typedef struct {
  const char *function;
  guint stack; /* a hash of its callers */
} Call;

/* FALSE, with the test skipped, if there is no real device with double precision. */
gboolean shim_has_device(void);

/* Asserts that every object was released, then takes up a pose and forgets the calls so far. */
void shim_pose(Pose pose);
void shim_assert_all_released(void);

/* Of Call, since the pose began. */
const GArray *shim_get_calls(void);

/* Whether a kernel of this name has been launched since the program began. */
gboolean shim_has_launched(const char *kernel);
