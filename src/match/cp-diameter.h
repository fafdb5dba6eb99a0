#pragma once

#include "cp-sparse.h"

#include <gio/gio.h>

/* The longest of the shortest paths in the graph of an adjacency matrix, among those that start
 * from at most so many evenly spread sources. Unreachable pairs do not count. */
guint cp_diameter(const CpSparse *adjacency, guint most_sources, GCancellable *cancellable);
