/* Collects what a reader finds, in any order, and makes a graph of it. Failures, such as a limit
 * passed, go to the source. */
#pragma once

#include "cp-column.h"

typedef enum {
  CP_OF_VERTICES,
  CP_OF_EDGES,
} CpDomain;

typedef struct {
  CpSource *source;
  guint line; /* where the reader is, for messages */

  /* What the reader may say of the file. */
  const char *format;     /* if it knows better than the list of formats */
  CpDirection direction;  /* of edges that do not give their own */
  gboolean is_matrix;     /* if it is symmetric, two mirrored cells are one undirected edge */
  gboolean labels_as_ids; /* its ids are mere serial numbers, so distinct labels replace them */
  gboolean ends_guessed;  /* see CpImport */
  const char *title;      /* among the strings */

  GStringChunk *strings;
  GHashTable *vertex_of_id;
  GPtrArray *ids;
  GByteArray *declared; /* for each vertex */
  guint n_declared;
  guint n_redeclared;
  GArray *positions;      /* of CpPoint; may be shorter than ids */
  GArray *edges;          /* of CpEdge */
  GByteArray *directions; /* a CpDirection for each edge; may be shorter than edges */
  GPtrArray *columns[2];  /* by CpDomain */
  GHashTable *column_of_name[2];
} CpBuilder;

CpBuilder *cp_builder_new(CpSource *source);
void cp_builder_free(CpBuilder *builder);

/* Finds or adds a vertex. In formats that list their vertices, each is declared once. */
guint cp_builder_vertex(CpBuilder *builder, const char *id);
guint cp_builder_declare_vertex(CpBuilder *builder, const char *id);
guint cp_builder_find_vertex(const CpBuilder *builder, const char *id);

/* Declares vertices with the ids prefix + first, prefix + (first + 1), … */
gboolean cp_builder_number_vertices(CpBuilder *builder, const char *prefix, guint first,
                                    guint64 count);

/* Ignores coordinates that are NULL or not numbers. */
void cp_builder_place(CpBuilder *builder, guint vertex, const char *x, const char *y,
                      gboolean y_grows_upwards);

guint cp_builder_edge(CpBuilder *builder, guint source, guint target);
guint cp_builder_edge_by_ids(CpBuilder *builder, const char *source, const char *target);
void cp_builder_direct_edge(CpBuilder *builder, guint edge, CpDirection direction);

/* Finds or adds a column. The edge column "weight" is one, in any letter case. */
CpColumn *cp_builder_column(CpBuilder *builder, CpDomain domain, const char *name,
                            CpColumnType type);

/* Copies the text, without the blanks around it. NULL sets nothing. */
void cp_builder_set(CpBuilder *builder, CpColumn *column, guint item, const char *text);
void cp_builder_set_named(CpBuilder *builder, CpDomain domain, const char *name, CpColumnType type,
                          guint item, const char *text);

/* Each vertex's name or label, or NULL. Free the array only. */
const char **cp_builder_list_labels(const CpBuilder *builder);

/* Call once the reader is done, before a vertex table is added. */
void cp_builder_settle_vertices(CpBuilder *builder);

CpGraph *cp_builder_finish(CpBuilder *builder, gboolean *direction_stated);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpBuilder, cp_builder_free)
