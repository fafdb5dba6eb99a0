/* Writes a clustering, as cp-export.h writes a match. There is a name for each member. */
#pragma once

#include "cluster/cp-comparing.h"

/* NumPy's format if the path ends in .npy, else CSV with the names along both sides. */
gboolean cp_export_similarities(const CpClustering *clustering, const char *const *names,
                                const char *path, GCancellable *cancellable, GError **error);

/* Newick if the path ends in .nwk, .newick or .tree, else CSV with a row for each merge, whose
 * first four columns are scipy's linkage matrix. */
gboolean cp_export_tree(const CpClustering *clustering, const char *const *names, const char *path,
                        GError **error);
