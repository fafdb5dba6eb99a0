/* The similarities of all pairs of a collection, in the order of their dendrogram's leaves.
 * Read-only and reference-counted. */
#pragma once

#include "cluster/cp-comparing.h"
#include "cluster/cp-groups.h"

typedef struct {
  CpClustering *clustering;
  GPtrArray *names; /* of all the graphs, members or not */
  double *centres;  /* of each node of the linkage, along the leaves; a leaf is one unit wide */
  double lowest;    /* the similarity that takes the darkest colour; below 1 */
  double top;       /* the distance at the far end of the tree's axis; above 0 */
} CpDendrogram;

/* Takes the clustering. Visits every pair. */
CpDendrogram *cp_dendrogram_new(CpClustering *clustering, GPtrArray *names);
CpDendrogram *cp_dendrogram_ref(CpDendrogram *dendrogram);
void cp_dendrogram_unref(CpDendrogram *dendrogram);

static inline guint
cp_dendrogram_get_member(const CpDendrogram *dendrogram, guint place)
{
  return dendrogram->clustering->linkage->order[place];
}

/* The index among all the graphs. */
static inline guint
cp_dendrogram_get_graph(const CpDendrogram *dendrogram, guint place)
{
  return dendrogram->clustering->members[cp_dendrogram_get_member(dendrogram, place)];
}

/* NAN for a pair that cannot be matched. */
static inline double
cp_dendrogram_get_similarity(const CpDendrogram *dendrogram, guint row, guint column)
{
  return cp_matrix_get(dendrogram->clustering->similarities,
                       cp_dendrogram_get_member(dendrogram, row),
                       cp_dendrogram_get_member(dendrogram, column));
}

/* Rounded, but never up to 1, which only graphs that are the same reach, nor down to 0. A dash for
 * NAN. */
char *cp_format_similarity(double similarity, int decimals);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpDendrogram, cp_dendrogram_unref)
