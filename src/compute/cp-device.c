#include "cp-memory.h"
#include "cpu/cp-cpu.h"
#include "opencl/cp-opencl-devices.h"

#define COMPILER_BYTES ((guint64)512 << 20)

guint64
cp_device_start_bytes(void)
{
  return COMPILER_BYTES + g_get_num_processors() * CP_THREAD_BYTES;
}

static void
device_free(gpointer data)
{
  CpDevice *device = data;

  g_free(device->name);
  g_free(device->platform);
  g_free(device);
}

GPtrArray *
cp_device_list(void)
{
  GPtrArray *devices = g_ptr_array_new_with_free_func(device_free);
  CpDevice *cpu = g_new(CpDevice, 1);

  *cpu = (CpDevice){
      .index = CP_DEVICE_CPU,
      .name = cp_cpu_dup_name(),
      .has_double = TRUE,
      .memory = cp_memory_available(),
  };
  g_ptr_array_add(devices, cpu);

  CpDevice *best = cp_opencl_list_devices(devices);
  (best && best->is_gpu && best->has_double ? best : cpu)->preferred = TRUE;
  return devices;
}
