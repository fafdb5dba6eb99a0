/* One opened graph: where it came from, how it was read and how it is laid out.
 *
 * Signals: "laid-out" (const GError *), when Graphviz has answered or failed. */
#pragma once

#include "cp-layout.h"
#include "cp-read.h"

/* Its strings are interned, so it is copied by value. */
typedef struct {
  const char *path;
  gboolean is_example; /* the path is then the name of a bundled file */
  CpReadOptions options;
} CpOrigin;

#define CP_TYPE_INPUT (cp_input_get_type())
G_DECLARE_FINAL_TYPE(CpInput, cp_input, CP, INPUT, GObject)

/* Blocks; for any thread. */
CpInput *cp_input_read(const CpOrigin *origin, GCancellable *cancellable, GError **error);

/* For a graph that no file holds. Its origin has no path, and its import no format or encoding. */
CpInput *cp_input_new(CpGraph *graph);

/* Asks Graphviz for a layout, unless the file has its own or one is made already. */
void cp_input_start_layout(CpInput *self);
gboolean cp_input_is_laying_out(CpInput *self);

const CpOrigin *cp_input_get_origin(CpInput *self);
CpGraph *cp_input_get_graph(CpInput *self);
const CpImport *cp_input_get_import(CpInput *self);
CpLayout *cp_input_get_layout(CpInput *self);
void cp_input_set_layout(CpInput *self, CpLayout *layout);
