/* Finds the OpenCL devices, and what each can do. */
#pragma once

#include "cp-device.h"

/* Appends a CpDevice for each OpenCL device. Returns the best, or NULL if none can be used. */
CpDevice *cp_opencl_list_devices(GPtrArray *devices);
