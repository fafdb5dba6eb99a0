/* Writes out what is known of a small pair as the tables of portable/small-layout.h. */
#pragma once

#include "cp-portable.h"
#include "refine/cp-model.h"

/* The cells of either table. */
static inline gsize
cp_small_count_cells(const CpGraph *a, const CpGraph *b, gboolean edges_differ)
{
  return a->n_vertices * b->n_vertices + (edges_differ ? a->n_edges * b->n_edges : 0) + 1;
}

void cp_small_tabulate_factors(const CpProblem *problem, double *table);

/* Also sets the task's fields for the search. */
void cp_small_tabulate_model(const CpModel *model, SmallTask *task, gint16 *table);
