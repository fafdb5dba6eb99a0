/* What pictures of matrices share. A cell is one unit wide. */
#pragma once

#include "cp-text.h"
#include "cp-viewport.h"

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
void cp_grid_paint_names(cairo_t *cr, const CpViewport *view, const CpFont *font, gboolean of_rows,
                         guint count, CpNameFunc get_name, gconstpointer data);

/* Fills a row and a column in cr's colour, but not where they cross. Either may be CP_NONE. */
void cp_grid_paint_bands(cairo_t *cr, const CpViewport *view, guint row, guint column);
