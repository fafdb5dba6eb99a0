/* Runs the code of kernels/portable on many small pairs: one launch for all on a device, and a loop
 * on the calling thread on the CPU. */
#pragma once

#include "cp-backend.h"
#include "cp-graph-batch.h"

typedef struct {
  CpBackend *backend;
  CpBuffer *graphs; /* the arrays of a CpGraphBatch */
  CpBuffer *starts;
  CpBuffer *links;
  guint count;
  CpBuffer *tasks;
  CpBuffer *scratch;
  CpBuffer *matchings;
} CpSmallPairs;

/* The tasks name graphs of the batch. */
CpSmallPairs *cp_small_pairs_new(CpBackend *backend, const CpGraphBatch *batch, guint count,
                                 const SmallTask *tasks, gsize scratch_doubles);
void cp_small_pairs_free(CpSmallPairs *pairs);

/* Each sets the matchings; the search starts from them. */
void cp_small_pairs_run_gasm(CpSmallPairs *pairs, const SmallSettings *settings,
                             const double *tables, gsize n_cells, SmallMatching *matchings);
void cp_small_pairs_search(CpSmallPairs *pairs, guint32 seed, const gint16 *tables, gsize n_cells,
                           SmallMatching *matchings);

/* The most pairs that a device should get at once: it is kept busy, and soon free to cancel. */
guint cp_small_pairs_per_launch(CpBackend *device);

struct CpSmallOps {
  void (*run_gasm)(CpSmallPairs *pairs, const SmallSettings *settings, const double *tables,
                   gsize n_cells);
  void (*search)(CpSmallPairs *pairs, guint32 seed, const gint16 *tables, gsize n_cells);
};

extern const struct CpSmallOps cp_cpu_small_ops;
extern const struct CpSmallOps cp_opencl_small_ops;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpSmallPairs, cp_small_pairs_free)
