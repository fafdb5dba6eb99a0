/* Graphs for tests and benchmarks, and damaged copies of them with a known truth. */
#pragma once

#include "cp-matching.h"
#include "cp-random.h"

/* From text such as "0-1 1-2 2-2". */
CpGraph *family_parse(guint n, gboolean directed, const char *edges);

CpGraph *family_path(guint n, gboolean directed);
CpGraph *family_cycle(guint n, gboolean directed);
CpGraph *family_binary_tree(guint depth, gboolean directed);
CpGraph *family_branched_star(guint branches, guint length, gboolean directed);
CpGraph *family_circular_ladder(guint rungs, gboolean directed);
CpGraph *family_grid(guint width, guint height, gboolean directed);
CpGraph *family_hypercube(guint dimension, gboolean directed);
CpGraph *family_random(guint n, double probability, gboolean directed, CpRandom *random);
CpGraph *family_random_tree(guint n, gboolean directed, CpRandom *random);
CpGraph *family_scale_free(guint n, guint edges_per_vertex, gboolean directed, CpRandom *random);
CpGraph *family_regular(guint n, guint degree, gboolean directed, CpRandom *random);
CpGraph *family_union(const CpGraph *first, const CpGraph *second);
CpGraph *family_complement(const CpGraph *graph);

/* A copy with its attributes, in another order of vertices, edges and edge ends, that lost the
 * given shares of its vertices and edges. The truth, if asked for, is an array of CpVerdict. */
CpGraph *family_damage(const CpGraph *graph, double vertex_loss, double edge_loss, CpRandom *random,
                       GArray **truth);

/* Adds a standard normal attribute to an array of attributes of the given length. */
void family_add_normal(GPtrArray *attributes, const char *name, guint length, CpRandom *random);
double random_normal(CpRandom *random);
