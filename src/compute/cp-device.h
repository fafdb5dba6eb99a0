/* The devices that a match can run on. */
#pragma once

#include <glib.h>

/* A choice of device: one of these, or the index of an OpenCL device. */
enum {
  CP_DEVICE_AUTO = -1,
  CP_DEVICE_CPU = -2,
  CP_DEVICE_BEST_OPENCL = -3,
};

typedef struct {
  int index; /* CP_DEVICE_CPU, or the N of opencl:N */
  char *name;
  char *platform; /* NULL for the CPU back end */
  gboolean is_gpu;
  gboolean has_double;
  gboolean preferred; /* what CP_DEVICE_AUTO takes for a large job */
  guint64 memory;     /* bytes */
} CpDevice;

/* What starting OpenCL may map: a compiler, and a thread for each processor. Drivers end the
 * process if they run out on the way, so with less room than this there are no OpenCL devices. */
guint64 cp_device_start_bytes(void);

/* The CPU back end, then each OpenCL device. Starts OpenCL, which can take a second. */
GPtrArray *cp_device_list(void);
