/* Opens back ends, keeps them, and picks the one for a job. */
#pragma once

#include "cp-backend.h"
#include "cp-options.h"

typedef struct CpDevices CpDevices;

CpDevices *cp_devices_new(void);
void cp_devices_free(CpDevices *devices);

/* Lends the OpenCL device of an index or of CP_DEVICE_BEST_OPENCL, opening it if need be. */
CpBackend *cp_devices_open(CpDevices *devices, int choice, GError **error);

/* Starts the GPU that CP_DEVICE_AUTO would take, if there is one. */
void cp_devices_warm_up(CpDevices *devices);

/* Lends a back end with room for the job. If that is the CPU in place of a device that was wanted,
 * a note says why. */
CpBackend *cp_devices_choose(CpDevices *devices, const CpGraph *a, const CpGraph *b,
                             const CpOptions *options, GPtrArray *notes, GError **error);

/* The same for a batch of small pairs that is worth so many multiply-adds, and that adapts to the
 * memory there is. */
CpBackend *cp_devices_choose_for_batch(CpDevices *devices, const CpOptions *options, double work,
                                       GPtrArray *notes, GError **error);

/* The note that says why the CPU took over. */
char *cp_devices_explain_failure(const GError *failure);

/* Closes the device, which has failed, and lends the CPU. */
CpBackend *cp_devices_abandon(CpDevices *devices);

/* The same if the CPU has room for the job. */
CpBackend *cp_devices_fall_back(CpDevices *devices, const CpGraph *a, const CpGraph *b,
                                const CpOptions *options, GError **error);
