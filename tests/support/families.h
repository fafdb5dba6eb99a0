/* Graphs for tests and benchmarks: short names for the library's generators, and a few more. */
#pragma once

#include "cp-damage.h"
#include "cp-families.h"

#define family_path cp_family_path
#define family_cycle cp_family_cycle
#define family_binary_tree cp_family_binary_tree
#define family_branched_star cp_family_branched_star
#define family_circular_ladder cp_family_circular_ladder
#define family_grid cp_family_grid
#define family_hypercube cp_family_hypercube
#define family_random cp_family_random
#define family_random_tree cp_family_random_tree
#define family_scale_free cp_family_scale_free
#define family_regular(...) cp_family_regular(__VA_ARGS__, NULL)
#define family_add_normal cp_attributes_add_normal
#define random_normal cp_random_normal

/* From text such as "0-1 1-2 2-2". */
CpGraph *family_parse(guint n, gboolean directed, const char *text);

CpGraph *family_union(const CpGraph *first, const CpGraph *second);
CpGraph *family_complement(const CpGraph *graph);

/* A shuffled copy; see cp_graph_damage(). */
CpGraph *family_damage(const CpGraph *graph, double vertex_loss, double edge_loss, CpRandom *random,
                       GArray **truth);
