#pragma once

#include "cp-device.h"

/* Appends a CpDevice for each OpenCL device, and returns the best one, or NULL if there is none. */
CpDevice *cp_opencl_list_devices(GPtrArray *devices);
