/* What the two ways of working through a batch share. */
#pragma once

#include "cp-batch.h"
#include "cp-devices.h"
#include "small/cp-graph-batch.h"

#include <omp.h>

typedef struct {
  const GPtrArray *graphs;
  const CpEdge *pairs;
  const CpOptions *options;
  CpBatchResult *result;
  guint8 *settled;
  gsize n_settled;
  CpBatchProgress progress;
  gpointer data;
  GCancellable *cancellable;

  CpGraphBatch *packed;
  guint *places; /* of each graph among the packed */
} Job;

static inline CpGraph *
first_of(const Job *job, gsize k)
{
  return job->graphs->pdata[job->pairs[k].source];
}

static inline CpGraph *
second_of(const Job *job, gsize k)
{
  return job->graphs->pdata[job->pairs[k].target];
}

static inline double
count_cells(const Job *job, gsize k)
{
  return (double)first_of(job, k)->n_vertices * second_of(job, k)->n_vertices;
}

/* Any thread may count, but only the caller's reports. */
static inline void
advance(Job *job, gsize count)
{
  gsize done = __atomic_add_fetch(&job->n_settled, count, __ATOMIC_RELAXED);

  if (job->progress && omp_get_thread_num() == 0)
    job->progress(done, job->result->n_pairs, job->data);
}

static inline void
name_device(Job *job, const char *name)
{
  g_free(job->result->device);
  job->result->device = g_strdup(name);
}

/* Settles the pairs that are small. Fails only if the device asked for does not exist. */
gboolean cp_batch_match_small(Job *job, CpDevices *devices, GError **error);
