/* Reads a graph from a file in any supported format. */
#pragma once

#include "cp-graph.h"

#include <gio/gio.h>

typedef enum {
  CP_DIRECTION_AS_STATED, /* undirected where the file does not say */
  CP_DIRECTION_DIRECTED,
  CP_DIRECTION_UNDIRECTED,
} CpDirection;

/* All zeros gives the defaults. */
typedef struct {
  CpDirection direction;
} CpReadOptions;

/* How a file was read. */
typedef struct {
  char *format;
  char *encoding;
  gboolean direction_stated;
  GPtrArray *notes; /* sentences: what was merged, skipped or assumed */
} CpImport;

/* The options, import and cancellable may be NULL. */
CpGraph *cp_read_graph(const char *path, const CpReadOptions *options, CpImport **import,
                       GCancellable *cancellable, GError **error);
void cp_import_free(CpImport *import);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpImport, cp_import_free)
