#include "cp-sparse.h"

CpSparse *
cp_sparse_new(guint columns, guint most_rows, gsize most_entries)
{
  CpSparse *sparse = g_new0(CpSparse, 1);

  g_assert(most_entries < G_MAXUINT);
  sparse->columns = columns;
  sparse->start = g_new0(guint, (gsize)most_rows + 2);
  sparse->index = g_new(guint, most_entries + 1);
  sparse->value = g_new(double, most_entries + 1);
  return sparse;
}

void
cp_sparse_free(CpSparse *sparse)
{
  g_free(sparse->start);
  g_free(sparse->index);
  g_free(sparse->value);
  g_free(sparse);
}

CpSparse *
cp_sparse_new_adjacency(const CpAdjacency *adjacency, guint n_vertices, const double *edge_weights)
{
  CpSparse *sparse = cp_sparse_new(n_vertices, n_vertices, adjacency->start[n_vertices]);

  for (guint u = 0; u < n_vertices; u++) {
    for (guint k = adjacency->start[u]; k < adjacency->start[u + 1]; k++)
      cp_sparse_append(sparse, adjacency->neighbour[k],
                       edge_weights ? edge_weights[adjacency->edge[k]] : 1);
    cp_sparse_end_row(sparse);
  }
  return sparse;
}

/* A counting sort: column j is counted at start[j + 2] and filled through start[j + 1]. */
CpSparse *
cp_sparse_transpose(const CpSparse *sparse)
{
  CpSparse *transpose = cp_sparse_new(sparse->rows, sparse->columns, cp_sparse_count(sparse));

  transpose->rows = sparse->columns;
  for (guint k = 0; k < cp_sparse_count(sparse); k++)
    transpose->start[sparse->index[k] + 2]++;
  for (guint j = 0; j < sparse->columns; j++)
    transpose->start[j + 2] += transpose->start[j + 1];
  for (guint i = 0; i < sparse->rows; i++) {
    for (guint k = sparse->start[i]; k < sparse->start[i + 1]; k++) {
      guint slot = transpose->start[sparse->index[k] + 1]++;

      transpose->index[slot] = i;
      transpose->value[slot] = sparse->value[k];
    }
  }
  return transpose;
}

CpSparse *
cp_sparse_slice_columns(const CpSparse *sparse, guint first, guint end)
{
  CpSparse *slice = cp_sparse_new(end - first, sparse->rows, cp_sparse_count(sparse));

  for (guint i = 0; i < sparse->rows; i++) {
    for (guint k = sparse->start[i]; k < sparse->start[i + 1]; k++)
      if (sparse->index[k] >= first && sparse->index[k] < end)
        cp_sparse_append(slice, sparse->index[k] - first, sparse->value[k]);
    cp_sparse_end_row(slice);
  }
  return slice;
}
