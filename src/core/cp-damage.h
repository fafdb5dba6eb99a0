/* Damaged copies of a graph, with a known truth. */
#pragma once

#include "cp-matching.h"
#include "cp-random.h"

typedef struct {
  double vertex_loss; /* shares, from 0 to 1; a lost vertex takes its edges with it */
  double edge_loss;
  gboolean keeps_order;
} CpDamage;

/* The copy has the graph's attributes. Unless it keeps its order, its vertices, edges and edge ends
 * are shuffled and its vertices numbered afresh. The truth, if asked for, is an array of CpVerdict.
 */
CpGraph *cp_graph_damage(const CpGraph *graph, const CpDamage *damage, CpRandom *random,
                         GArray **truth);

/* Adds a standard normal attribute to an array of attributes of the given length. */
void cp_attributes_add_normal(GPtrArray *attributes, const char *name, guint length,
                              CpRandom *random);
