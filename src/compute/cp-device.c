#include "cp-memory.h"
#include "cpu/cp-cpu.h"
#include "opencl/cp-opencl-devices.h"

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
