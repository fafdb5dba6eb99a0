#pragma once

#include "shim.h"

#include <CL/cl.h>

gpointer shim_find_real(const char *function);
#define REAL(function) ((__typeof__(&(function)))shim_find_real(#function))

extern Pose shim;
extern cl_device_id shim_real_device;

/* Records a call, and says whether it is to fail. */
gboolean shim_call_fails(const char *function);
#define FAILS() shim_call_fails(__func__)

/* The objects that the program holds, each with a record that is freed along with it. Using or
 * releasing any other fails the test. */
gpointer shim_hold(gpointer object, gpointer record);
gboolean shim_holds(gconstpointer object);
gpointer shim_get_record(gconstpointer object);
void shim_drop(gconstpointer object);

/* Builds take long, so one real context serves throughout. */
cl_context shim_get_real_context(void);

/* Counts a buffer against the free memory when it is first used. */
cl_int shim_use_buffer(cl_mem buffer);

static inline gpointer
shim_refuse(cl_int *status, cl_int code)
{
  *status = code;
  return NULL;
}
