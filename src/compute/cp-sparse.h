/* A sparse matrix in host memory, in compressed rows. */
#pragma once

#include "cp-graph.h"

/* Row i's entries are start[i] .. start[i + 1] − 1, in any order, each column at most once. */
typedef struct {
  guint rows;
  guint columns;
  guint *start;
  guint *index;
  double *value;
} CpSparse;

/* Empty, with room for some entries. Fill it row by row: append each row's entries, then end it. */
CpSparse *cp_sparse_new(guint columns, guint most_rows, gsize most_entries);
void cp_sparse_free(CpSparse *sparse);

static inline void
cp_sparse_append(CpSparse *sparse, guint column, double value)
{
  guint slot = sparse->start[sparse->rows + 1]++;

  sparse->index[slot] = column;
  sparse->value[slot] = value;
}

static inline void
cp_sparse_end_row(CpSparse *sparse)
{
  sparse->rows++;
  sparse->start[sparse->rows + 1] = sparse->start[sparse->rows];
}

static inline guint
cp_sparse_count(const CpSparse *sparse)
{
  return sparse->start[sparse->rows];
}

/* A graph's out or in lists, with a weight for each edge, or ones if that is NULL. */
CpSparse *cp_sparse_new_adjacency(const CpAdjacency *adjacency, guint n_vertices,
                                  const double *edge_weights);
CpSparse *cp_sparse_transpose(const CpSparse *sparse);
/* The columns from first to end − 1. */
CpSparse *cp_sparse_slice_columns(const CpSparse *sparse, guint first, guint end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpSparse, cp_sparse_free)
