/* Paints a frame's score matrix: rows are A's vertices, columns B's, and a cell is one unit wide.
 * Any thread may paint, on any cairo surface. */
#pragma once

#include "cp-grid.h"
#include "cp-order.h"

/* The powers of ten that the colours span: down from 1 for scores, and down from the frame's
 * regret_order for regrets. */
#define CP_LOG_DECADES 6
#define CP_REGRET_DECADES 3

typedef enum {
  CP_HEAT_RAW,
  CP_HEAT_LOG,
  CP_HEAT_REGRET,
} CpHeatMode;

/* Regret during GASM, whose scores show little by themselves, and the log scale after it. */
#define CP_HEAT_BY_PHASE (-1)

/* What is wanted is that or a CpHeatMode. A frame with no whole matrix has no regrets, and falls
 * back to the log scale. */
CpHeatMode cp_heat_mode_choose(int wanted, const CpFrame *frame);

typedef struct {
  CpGraph *graphs[CP_N_SIDES];
  CpFrame *frame;
  CpOrder *order;
  CpHeatMode mode; /* regret needs a frame with an assignment */
  const CpPalette *palette;
  CpFont font;
  double peak; /* the score that takes the brightest colour; 0 stands for 1 */
} CpHeatmap;

/* The copy holds its own references, but borrows the font's family. */
CpHeatmap *cp_heatmap_copy(const CpHeatmap *heatmap);
void cp_heatmap_free(CpHeatmap *heatmap);

/* Leaves room around the area for the axes. */
CpViewport cp_heatmap_fit(const CpHeatmap *heatmap, double width, double height);

/* The pair whose cell is at a point of the surface, if there is one. */
gboolean cp_heatmap_pick(const CpHeatmap *heatmap, const CpViewport *view, CpPoint at,
                         guint pair[CP_N_SIDES]);

/* The cells, with the chosen pairs marked and the scores written where they fit. Cells that share a
 * pixel show their best. Where the frame has only a picture, any order but the files' shows each
 * row's best cell. The order's blocks are outlined. */
void cp_heatmap_paint_cells(const CpHeatmap *heatmap, cairo_t *cr, const CpViewport *view,
                            GCancellable *cancellable);

/* The names of rows and columns, and the colour bar. */
void cp_heatmap_paint_axes(const CpHeatmap *heatmap, cairo_t *cr, const CpViewport *view);

/* Marks a row and a column, either of which may be CP_NONE. */
void cp_heatmap_paint_focus(const CpHeatmap *heatmap, cairo_t *cr, const CpViewport *view,
                            const guint pair[CP_N_SIDES], double alpha);

/* Marks one of the order's blocks as selected, and dims the rest. */
void cp_heatmap_paint_block(const CpHeatmap *heatmap, cairo_t *cr, const CpViewport *view,
                            guint block);

/* Rings cells, an array of CpCell in the matrix's own order, whatever the order shown. */
void cp_heatmap_paint_lights(const CpHeatmap *heatmap, cairo_t *cr, const CpViewport *view,
                             const GArray *cells);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpHeatmap, cp_heatmap_free)
