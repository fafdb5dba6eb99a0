/* What pictures of matrices share. A cell is one unit wide. */
#pragma once

#include "cp-palette.h"
#include "cp-text.h"
#include "cp-viewport.h"

/* A mark around cells is at least this wide. */
#define CP_MIN_FOCUS_BOX 8.0
/* And a marked row or column this wide. */
#define CP_MIN_BAND 1.5

/* The room for names on the right and below, in ems. */
#define CP_LONG_NAMES_ROOM 8.5

/* A cell that has no value. */
#define CP_VOID_PIXEL 0xff4a4a50U

typedef struct {
  guint row;
  guint column;
} CpCell;

typedef enum {
  CP_GRID_LEFT,
  CP_GRID_TOP,
  CP_GRID_RIGHT,
  CP_GRID_BOTTOM,
} CpGridSide;

/* The rows or columns in view, and the bins that they are reduced to: at most one to a unit of the
 * surface, so that a lone cell can be seen at any resolution. */
typedef struct {
  guint first;
  guint count;
  guint bins;
} CpSpan;

typedef struct {
  CpSpan rows;
  CpSpan columns;
} CpGrid;

/* Leaves room for names on the left and above, and this many ems on the right. */
CpViewport cp_grid_fit(guint n_rows, guint n_columns, const CpFont *font, double right,
                       double width, double height);

/* The cell at a point of the surface, if there is one. */
gboolean cp_grid_pick(const CpViewport *view, guint n_rows, guint n_columns, CpPoint at,
                      CpCell *cell);

/* For a matrix that is not empty. */
CpGrid cp_grid_find(const CpViewport *view, guint n_rows, guint n_columns);

static inline gboolean
cp_span_holds(const CpSpan *span, guint place)
{
  return place >= span->first && place < span->first + span->count;
}

static inline guint
cp_span_get_bin(const CpSpan *span, guint place)
{
  return (guint)((guint64)(place - span->first) * span->bins / span->count);
}

static inline gsize
cp_grid_count_bins(const CpGrid *grid)
{
  return (gsize)grid->rows.bins * grid->columns.bins;
}

static inline gsize
cp_grid_get_bin(const CpGrid *grid, guint row, guint column)
{
  return (gsize)cp_span_get_bin(&grid->rows, row) * grid->columns.bins +
         cp_span_get_bin(&grid->columns, column);
}

/* Paints a CAIRO_FORMAT_ARGB32 pixel for each bin, with sharp sides on any surface. */
void cp_grid_paint(const CpGrid *grid, cairo_t *cr, const CpViewport *view, const guint32 *pixels);

typedef const char *(*CpNameFunc)(gconstpointer data, gboolean of_row, guint place);

/* In cr's colour. Where names would collide, only every so many is shown. */
void cp_grid_paint_names(cairo_t *cr, const CpViewport *view, const CpFont *font, CpGridSide side,
                         guint count, CpNameFunc get_name, gconstpointer data);

/* Fills a row and a column in cr's colour, but not where they cross. Either may be CP_NONE. */
void cp_grid_paint_bands(cairo_t *cr, const CpViewport *view, guint row, guint column);

/* The same in white, with a box where they cross. */
void cp_grid_paint_focus(cairo_t *cr, const CpViewport *view, guint row, guint column,
                         double alpha);

/* Adds a rectangle of cells to the path, if it is in view, grown to a least width and height. */
void cp_grid_trace_block(cairo_t *cr, const CpViewport *view, CpSpan rows, CpSpan columns,
                         double least);

/* Strokes the path on a dark rim, so that it shows on cells of any colour. */
void cp_grid_stroke_outline(cairo_t *cr, CpColor color, double alpha, double width);

/* Fills a rectangle with the heat ramp, brightest at the top. */
void cp_grid_paint_ramp(cairo_t *cr, cairo_rectangle_t bar);
