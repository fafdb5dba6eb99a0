/* Paints a collection's similarities, with its dendrogram and groups on the left. A cell is one
 * unit wide, and rows and columns are places in the order of the leaves. */
#pragma once

#include "cp-dendrogram.h"
#include "cp-grid.h"

typedef struct {
  CpDendrogram *dendrogram;
  const CpPalette *palette;
  CpFont font;
} CpClusterMap;

/* The copy holds its own reference, but borrows the font's family. */
CpClusterMap *cp_cluster_map_copy(const CpClusterMap *map);
void cp_cluster_map_free(CpClusterMap *map);

/* The area is the matrix's, with room around it for the rest. */
CpViewport cp_cluster_map_fit(const CpClusterMap *map, double width, double height);

/* Where the tree is: distance 0 at its right side, and the dendrogram's top at its left. */
cairo_rectangle_t cp_cluster_map_get_tree(const CpClusterMap *map, const CpViewport *view);

/* Whether a point of the surface is on the tree or on the handle of its cut. */
gboolean cp_cluster_map_is_on_tree(const CpClusterMap *map, const CpViewport *view, CpPoint at);
/* The nearest distance on the tree's axis. */
double cp_cluster_map_pick_height(const CpClusterMap *map, const CpViewport *view, double x);

/* Cells that share a pixel show their mean. Values are written where they fit. */
void cp_cluster_map_paint_cells(const CpClusterMap *map, cairo_t *cr, const CpViewport *view,
                                GCancellable *cancellable);

/* The names and the colour bar. */
void cp_cluster_map_paint_axes(const CpClusterMap *map, cairo_t *cr, const CpViewport *view);

/* The tree with its cut, and for each group a numbered strip and an outline around its cells. */
void cp_cluster_map_paint_groups(const CpClusterMap *map, cairo_t *cr, const CpViewport *view,
                                 const CpGroups *groups);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpClusterMap, cp_cluster_map_free)
