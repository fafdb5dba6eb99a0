/* How a table is to be read as a graph: what the options say, and a guess at the rest. */
#pragma once

#include "cp-builder.h"
#include "cp-header.h"

typedef struct {
  CpTableLayout layout;
  guint first_row;      /* in the sample: below the titles */
  guint first_data_row; /* below the header too */
  CpRow *header;        /* or NULL */
  guint shift;          /* see cp_name_columns() */
  guint n_columns;
  GStrv names;
  char *doubt; /* why the guess is not safe, or NULL */

  /* Of an edge list; each may be CP_NONE. */
  guint source;
  guint target;
  guint weight;
  guint direction; /* Gephi's Type */
  guint row_number;

  /* Of a matrix. */
  gboolean has_row_names;
  gboolean pairs_by_position; /* row i and column i are one vertex, whatever their names */
} CpPlan;

/* NULL on failure. */
CpPlan *cp_plan_new(CpTable *table);
void cp_plan_free(CpPlan *plan);

/* The first doubt stands. */
void cp_plan_doubt(CpPlan *plan, const char *format, ...) G_GNUC_PRINTF(2, 3);
void cp_plan_take_header(CpPlan *plan, const CpTable *table);
void cp_plan_name_columns(CpPlan *plan, const CpTable *table);

/* Plans a matrix and returns TRUE if the table is one, or is said to be. */
gboolean cp_plan_matrix(CpPlan *plan, CpTable *table);
void cp_plan_edge_list(CpPlan *plan, CpTable *table);
gboolean cp_plan_guess_header(CpPlan *plan, CpTable *table);
/* Passes over a first line "n m" that counts the vertices and edges. */
void cp_plan_skip_counts(CpPlan *plan, CpTable *table);
/* Whether it reads 0, 1, 2 and so on, as pandas heads columns that have no names. */
gboolean cp_row_numbers_columns(const CpRow *row);
guint cp_find_twin_headings(const CpRow *row, const CpRow *below);

void cp_read_edge_list(CpBuilder *builder, CpTable *table, const CpPlan *plan);
void cp_read_adjacency_matrix(CpBuilder *builder, CpTable *table, const CpPlan *plan);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpPlan, cp_plan_free)
