/* Reads a graph from a file in any supported format. Every function here blocks, and may run on
 * any thread. */
#pragma once

#include "cp-graph.h"

#include <gio/gio.h>

typedef enum {
  CP_DIRECTION_AS_STATED, /* undirected where the file does not say */
  CP_DIRECTION_DIRECTED,
  CP_DIRECTION_UNDIRECTED,
} CpDirection;

typedef enum {
  CP_TABLE_AUTO,
  CP_TABLE_EDGE_LIST,      /* each row is an edge */
  CP_TABLE_MATRIX,         /* each cell is an edge's weight */
  CP_TABLE_ADJACENCY_LIST, /* each row is a vertex and its neighbours */
} CpTableLayout;

typedef enum {
  CP_HEADER_AUTO,
  CP_HEADER_PRESENT,
  CP_HEADER_ABSENT,
} CpHeader;

/* All zeros gives the defaults. The strings are borrowed. */
typedef struct {
  CpDirection direction;
  const char *encoding; /* of files that are not UTF-8: any name that iconv knows */
  const char *format;   /* a keyword from cp_list_format_keywords() */
  guint record;         /* which graph of a file that holds several, from 1 */

  /* For tables. A column is given by its name, or by its number from 1. */
  CpTableLayout layout;
  CpHeader header;
  char separator;    /* ' ' stands for any run of blanks */
  char decimal_mark; /* '.' or ',' */
  const char *source_column;
  const char *target_column;
  const char *weight_column;

  const char *vertex_table; /* the path of a table with a row of attributes for each vertex */
  const char *id_column;    /* its column of vertex ids */
} CpReadOptions;

/* How a file was read. */
typedef struct {
  char *format;
  char *encoding;
  gboolean direction_stated;
  GPtrArray *notes;      /* sentences: what was merged, skipped or assumed */
  gboolean is_table;     /* whether cp_table_preview_new() applies */
  gboolean ends_guessed; /* an edge list in which nothing names the columns of the edges' ends */
  guint n_records;       /* graphs in the file, if it was read whole and may hold several; else 0 */
  char *title;           /* a molecule's own name, or NULL */
} CpImport;

/* A path that ends in #N and is no file means graph N of the file before it. The options, import
 * and cancellable may be NULL. CP_ERROR_AMBIGUOUS means that other options would settle the matter.
 */
CpGraph *cp_read_graph(const char *path, const CpReadOptions *options, CpImport **import,
                       GCancellable *cancellable, GError **error);
void cp_import_free(CpImport *import);

/* Lower-case globs for a file chooser, such as "*.graphml" and "*.graphml.gz". */
GStrv cp_list_file_patterns(void);
GStrv cp_list_format_keywords(void);
gboolean cp_is_graph_extension(const char *extension);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpImport, cp_import_free)
