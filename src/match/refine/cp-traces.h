/* Calls Traces, from any number of threads at once, each of which can be cancelled alone. */
#pragma once

#include <gio/gio.h>

/* An undirected graph in compressed rows, with vertices of one colour side by side. */
typedef struct {
  int size;
  gsize n_neighbours;
  gsize *starts;
  int *degrees;
  int *neighbours;
  const int *joins_next; /* whether the next vertex has the same colour */
} CpPiece;

/* Lists the vertices in canonical order, and gives each its lowest equal. FALSE if cancelled. */
gboolean cp_traces_label(const CpPiece *piece, int *order, int *orbits, GCancellable *cancellable);

/* Frees what Traces keeps for the calling thread, which would be lost when that ends. */
void cp_traces_free_memory(void);
