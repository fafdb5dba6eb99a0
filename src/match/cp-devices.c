#include "cp-devices.h"

#include "cp-error.h"
#include "cp-memory.h"
#include "cp-planner.h"

#include <glib/gi18n-lib.h>

/* Bytes for each cell at the peak of a run. */
#define GASM_BYTES 16
#define DIRECTED_DEVICE_BYTES 24
#define REFINED_BYTES 24
/* Bytes on the host for each vertex and edge of both graphs. */
#define VERTEX_BYTES 500
#define GASM_EDGE_BYTES 80
#define REFINED_EDGE_BYTES 180
/* Jobs below this size are not checked against the free memory. */
#define SMALL_BYTES 4e6

/* What threads leave for a batch. */
#define BATCH_BYTES 256e6

/* Typical lengths of a run, in GASM steps, and the cost for each cell of all that is no product. */
#define GASM_STEPS 10
#define REFINED_STEPS 25
#define CELL_WORK 10

struct CpDevices {
  CpBackend *cpu;
  CpBackend *opencl;
  int opened; /* the choice that it stands for */
  gboolean has_no_gpu;
};

CpDevices *
cp_devices_new(void)
{
  return g_memdup2(&(CpDevices){cp_backend_new_cpu()}, sizeof(CpDevices));
}

void
cp_devices_free(CpDevices *devices)
{
  cp_backend_free(devices->cpu);
  g_clear_pointer(&devices->opencl, cp_backend_free);
  g_free(devices);
}

CpBackend *
cp_devices_open(CpDevices *devices, int choice, GError **error)
{
  if (!devices->opencl || devices->opened != choice) {
    g_clear_pointer(&devices->opencl, cp_backend_free);
    devices->opencl = cp_backend_new_opencl(choice, error);
    devices->opened = choice;
  }
  return devices->opencl;
}

static CpBackend *
open_gpu(CpDevices *devices, GError **error)
{
  if (devices->has_no_gpu)
    return NULL;

  g_autoptr(GPtrArray) list = cp_device_list();
  devices->has_no_gpu = ((CpDevice *)list->pdata[0])->preferred;
  return devices->has_no_gpu ? NULL : cp_devices_open(devices, CP_DEVICE_BEST_OPENCL, error);
}

void
cp_devices_warm_up(CpDevices *devices)
{
  CpBackend *gpu = open_gpu(devices, NULL);

  if (gpu) {
    cp_backend_begin(gpu, NULL);
    cp_backend_warm_up(gpu);
  }
}

/* What a job needs, in bytes. */
typedef struct {
  double matrix; /* its largest */
  double total;  /* of all its matrices */
  double lists;  /* the rest, which is on the host */
} Need;

static double
padded(guint count)
{
  return (double)count + CP_MATRIX_ROW_ALIGNMENT;
}

static Need
measure_need(const CpGraph *a, const CpGraph *b, const CpOptions *options, gboolean on_host)
{
  double cells = padded(a->n_vertices) * padded(b->n_vertices);
  double edge_cells = options->on_edges ? padded(a->n_edges) * padded(b->n_edges) : 0;
  double half_cells = options->on_edges ? padded(a->n_edges) * padded(b->n_vertices) : 0;
  double bytes = options->method == CP_METHOD_REFINED ? REFINED_BYTES
                 : a->directed && !on_host            ? DIRECTED_DEVICE_BYTES
                                                      : GASM_BYTES;
  double edge_bytes = options->method == CP_METHOD_REFINED ? REFINED_EDGE_BYTES : GASM_EDGE_BYTES;

  return (Need){
      .matrix = sizeof(double) * MAX(MAX(cells, edge_cells), half_cells),
      .total = MAX(bytes * cells, sizeof(double) * (cells + half_cells) + GASM_BYTES * edge_cells),
      .lists = VERTEX_BYTES * ((double)a->n_vertices + b->n_vertices) +
               edge_bytes * ((double)a->n_edges + b->n_edges),
  };
}

static char *
format_size(double bytes)
{
  return g_format_size((guint64)MIN(bytes, 1e19));
}

static gboolean
check_host_memory(const CpGraph *a, const CpGraph *b, const CpOptions *options, double bytes,
                  GError **error)
{
  double available = bytes < SMALL_BYTES ? SMALL_BYTES : (double)cp_memory_available();

  if (bytes <= available)
    return TRUE;

  g_autofree char *needed = format_size(bytes);
  g_autofree char *left = format_size(available);
  g_set_error(error, CP_ERROR, CP_ERROR_MEMORY,
              options->on_edges
                  ? _("Matching %u edges with %u needs %s of memory, and %s is available. Match "
                      "vertices instead, or smaller graphs.")
                  : _("Matching %u vertices with %u needs %s of memory, and %s is available. Match "
                      "smaller graphs, or use a computer with more memory."),
              options->on_edges ? a->n_edges : a->n_vertices,
              options->on_edges ? b->n_edges : b->n_vertices, needed, left);
  return FALSE;
}

/* Why a device cannot take a job, or NULL. */
static char *
find_obstacle(const CpBackend *device, Need need)
{
  if (!device->has_double)
    return g_strdup_printf(_("%s has no double precision, which GASM needs to break ties, so the "
                             "match ran on the CPU."),
                           device->name);
  if (need.matrix <= (double)device->largest_buffer && need.total <= (double)device->device_memory)
    return NULL;

  g_autofree char *needed = format_size(need.total);
  g_autofree char *piece = format_size(need.matrix);
  return g_strdup_printf(_("%s cannot hold %s in pieces of %s, so the match ran on the CPU."),
                         device->name, needed, piece);
}

/* In multiply-adds. */
static double
estimate_work(const CpGraph *a, const CpGraph *b, const CpOptions *options)
{
  double cells = (double)a->n_vertices * b->n_vertices;
  double step =
      2.0 * a->n_edges * b->n_vertices + 2.0 * b->n_edges * a->n_vertices + CELL_WORK * cells;
  double edge_cells = options->on_edges ? (double)a->n_edges * b->n_edges : 0;

  return step * (options->method == CP_METHOD_REFINED ? REFINED_STEPS : GASM_STEPS) +
         edge_cells * CELL_WORK * GASM_STEPS;
}

/* NULL without an error if the CPU is wanted. */
static CpBackend *
open_wanted(CpDevices *devices, int choice, gboolean repays_gpu, GError **error)
{
  CpBackend *running = devices->opencl;

  if (choice == CP_DEVICE_CPU)
    return NULL;
  if (choice != CP_DEVICE_AUTO)
    return cp_devices_open(devices, choice, error);
  if (running && devices->opened == CP_DEVICE_BEST_OPENCL && running->is_gpu && running->has_double)
    return running;
  return running || repays_gpu ? open_gpu(devices, error) : NULL;
}

/* The device that is wanted if it can take the job, else the CPU. */
static CpBackend *
choose(CpDevices *devices, int choice, gboolean repays_gpu, Need need, GPtrArray *notes,
       GError **error)
{
  g_autoptr(GError) failure = NULL;
  CpBackend *device = open_wanted(devices, choice, repays_gpu, &failure);
  char *obstacle = device ? find_obstacle(device, need) : NULL;

  if (g_error_matches(failure, CP_ERROR, CP_ERROR_OPTIONS)) {
    g_propagate_error(error, g_steal_pointer(&failure));
    return NULL;
  }
  if (failure)
    obstacle = cp_devices_explain_failure(failure);
  if (obstacle)
    g_ptr_array_add(notes, obstacle);
  return device && !obstacle ? device : devices->cpu;
}

static CpBackend *
check_room(CpBackend *backend, const CpGraph *a, const CpGraph *b, const CpOptions *options,
           GError **error)
{
  Need need = measure_need(a, b, options, backend->is_host);
  gboolean fetches = !backend->is_host && (options->keep_scores || options->lap == CP_LAP_CPU);
  /* A device that is no GPU works in the host's memory. */
  double on_host = need.lists + (backend->is_gpu ? 0 : need.total) + (fetches ? need.matrix : 0);

  if (!check_host_memory(a, b, options, on_host, error))
    return NULL;
  cp_memory_limit_threads(on_host);
  return backend;
}

/* Whether looking for a GPU would take the room that the CPU needs if there is none. */
static gboolean
would_crowd_out(Need on_cpu)
{
  double spare = (double)cp_memory_mappable() - on_cpu.total - on_cpu.lists;

  return spare >= 0 && spare < (double)cp_device_start_bytes();
}

CpBackend *
cp_devices_choose(CpDevices *devices, const CpGraph *a, const CpGraph *b, const CpOptions *options,
                  GPtrArray *notes, GError **error)
{
  gboolean repays_gpu =
      (options->lap == CP_LAP_DEVICE || cp_plan_gpu(estimate_work(a, b, options))) &&
      !would_crowd_out(measure_need(a, b, options, TRUE));
  CpBackend *backend = choose(devices, options->device, repays_gpu,
                              measure_need(a, b, options, FALSE), notes, error);

  return backend ? check_room(backend, a, b, options, error) : NULL;
}

CpBackend *
cp_devices_choose_for_batch(CpDevices *devices, const CpOptions *options, double work,
                            GPtrArray *notes, GError **error)
{
  CpBackend *backend = choose(devices, options->device, cp_plan_gpu(work), (Need){0}, notes, error);

  cp_memory_limit_threads(BATCH_BYTES);
  return backend;
}

char *
cp_devices_explain_failure(const GError *failure)
{
  return g_strdup_printf(_("%s, so the match ran on the CPU."), failure->message);
}

CpBackend *
cp_devices_abandon(CpDevices *devices)
{
  g_clear_pointer(&devices->opencl, cp_backend_free);
  return devices->cpu;
}

CpBackend *
cp_devices_fall_back(CpDevices *devices, const CpGraph *a, const CpGraph *b,
                     const CpOptions *options, GError **error)
{
  return check_room(cp_devices_abandon(devices), a, b, options, error);
}
