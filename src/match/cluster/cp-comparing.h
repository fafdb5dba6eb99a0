/* Compares many graphs: one with each of the others, or all with all. Both calls block, and take
 * options as cp_solver_match_batch() does. Similarities are rounded to nine decimals, so that the
 * order of a sum cannot break a tie. */
#pragma once

#include "batch/cp-batch.h"
#include "cp-linkage.h"

/* docs/clustering.md lists the same figure. */
#define CP_MAX_CLUSTERED 10000

/* A graph that could not be compared, such as for want of an attribute that the options name. */
typedef struct {
  guint graph; /* its index */
  char *reason;
} CpMisfit;

/* What both calls have to say besides their result. */
typedef struct {
  GArray *misfits;              /* of CpMisfit */
  GPtrArray *vertex_attributes; /* the names of those used */
  GPtrArray *edge_attributes;
  GPtrArray *notes; /* sentences for the user */
  char *device;
  double device_seconds; /* starting it and building the kernels */
} CpComparingReport;

typedef struct {
  guint graph; /* its index */
  double similarity;
  guint edges_conserved;
} CpHit;

typedef struct {
  GArray *hits; /* of CpHit, best first; equals stay in the graphs' order */
  CpComparingReport report;
} CpHits;

/* Fails if the options do not fit the query itself. */
CpHits *cp_find_alike(CpSolver *solver, CpGraph *query, const GPtrArray *graphs,
                      const CpOptions *options, CpBatchProgress progress, gpointer data,
                      GCancellable *cancellable, GError **error);
void cp_hits_free(CpHits *hits);

typedef struct {
  guint n_members;
  guint *members;         /* the indices of the graphs that are no misfits, rising */
  CpMatrix *similarities; /* between members, in doubles; NAN for a pair that cannot be matched */
  CpLinkage *linkage;     /* of members, at the distance 1 − similarity; see cp-groups.h */
  CpComparingReport report;
} CpClustering;

/* Fails if all graphs are misfits or all pairs fail, and at once with CP_ERROR_LIMIT or
 * CP_ERROR_MEMORY if they are too many. Directed and undirected graphs are never linked. */
CpClustering *cp_cluster(CpSolver *solver, const GPtrArray *graphs, const CpOptions *options,
                         CpBatchProgress progress, gpointer data, GCancellable *cancellable,
                         GError **error);
void cp_clustering_free(CpClustering *clustering);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpHits, cp_hits_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpClustering, cp_clustering_free)
