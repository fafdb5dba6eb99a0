/* Tells a folder's graphs from the notes, lists and results that lie beside them. */
#pragma once

#include "cp-read.h"

typedef struct {
  GPtrArray *files;       /* the paths of those that may be graphs, sorted with g2 before g10 */
  GPtrArray *passed_over; /* the other paths, hidden ones aside */
  GHashTable *names;      /* by which a table would refer to the files */
  char *usual_extension;
  gboolean is_list;
} CpFolder;

CpFolder *cp_folder_list(const char *path, const CpReadOptions *options, GError **error);
/* For files that were named one by one, as a shell's * does. They get the benefit of more doubt. */
CpFolder *cp_folder_new_for_list(const char *const *paths);
void cp_folder_free(CpFolder *folder);

/* Whether one of the files, now read, turns out to be no graph. Without a graph, whether its
 * failure to be one was to be expected. */
gboolean cp_folder_disowns(const CpFolder *folder, const char *path, const CpGraph *graph,
                           const CpImport *import);
