#include "cp-heatmap.h"

#include <math.h>

#define FORBIDDEN_PIXEL 0xff4a4a50U
#define MARK_COLOR ((CpColor){1, 0.27F, 0.42F})
#define MIN_MARKED_CELL 4.0

/* The rows or columns in view, and the bins that they are reduced to: at most one a pixel. */
typedef struct {
  guint first;
  guint count;
  guint bins;
} Span;

CpHeatmap *
cp_heatmap_copy(const CpHeatmap *heatmap)
{
  cp_graph_ref(heatmap->graphs[CP_SIDE_A]);
  cp_graph_ref(heatmap->graphs[CP_SIDE_B]);
  cp_frame_ref(heatmap->frame);
  cp_order_ref(heatmap->order);
  return g_memdup2(heatmap, sizeof *heatmap);
}

void
cp_heatmap_free(CpHeatmap *heatmap)
{
  cp_graph_unref(heatmap->graphs[CP_SIDE_A]);
  cp_graph_unref(heatmap->graphs[CP_SIDE_B]);
  cp_frame_unref(heatmap->frame);
  cp_order_unref(heatmap->order);
  g_free(heatmap);
}

gboolean
cp_heatmap_pick(const CpHeatmap *heatmap, const CpViewport *view, CpPoint at,
                guint pair[CP_N_SIDES])
{
  CpPoint cell = cp_viewport_unproject(view, at);

  if (!cp_viewport_shows(view, at, 0) || cell.x < 0 || cell.y < 0 ||
      cell.y >= heatmap->graphs[CP_SIDE_A]->n_vertices ||
      cell.x >= heatmap->graphs[CP_SIDE_B]->n_vertices)
    return FALSE;
  pair[CP_SIDE_A] = heatmap->order->vertex_at[CP_SIDE_A][(guint)cell.y];
  pair[CP_SIDE_B] = heatmap->order->vertex_at[CP_SIDE_B][(guint)cell.x];
  return TRUE;
}

static Span
find_span(double centre, double scale, double length, guint n, double resolution)
{
  guint first = (guint)CLAMP(floor(centre - length / 2 / scale), 0, n - 1);
  guint end = (guint)CLAMP(ceil(centre + length / 2 / scale), first + 1, n);
  guint pixels = (guint)CLAMP((end - first) * scale * resolution, 1, end - first);

  return (Span){first, end - first, pixels};
}

static guint
bin_of(const Span *span, guint place)
{
  return (guint)((guint64)(place - span->first) * span->bins / span->count);
}

/* A cell's merit is larger where it is better: its score, or minus its regret. */
static void
reduce_matrix(const CpHeatmap *heatmap, const Span *rows, const Span *columns, float *merits,
              GCancellable *cancellable)
{
  const CpFrame *frame = heatmap->frame;
  const guint *column_at = heatmap->order->vertex_at[CP_SIDE_B] + columns->first;
  g_autofree guint *bins = g_new(guint, columns->count);

  for (guint j = 0; j < columns->count; j++)
    bins[j] = bin_of(columns, columns->first + j);
  for (guint i = 0; i < rows->count && !g_cancellable_is_cancelled(cancellable); i++) {
    guint u = heatmap->order->vertex_at[CP_SIDE_A][rows->first + i];
    float *line = merits + (gsize)bin_of(rows, rows->first + i) * columns->bins;

    for (guint j = 0; j < columns->count; j++) {
      float merit = (float)cp_matrix_get(frame->scores, u, column_at[j]);

      if (heatmap->mode == CP_HEAT_REGRET && merit > -INFINITY)
        merit = (float)-cp_frame_get_regret(frame, u, column_at[j]);
      line[bins[j]] = MAX(line[bins[j]], merit);
    }
  }
}

static void
reduce_picture(const CpSnapshot *snapshot, const Span *rows, const Span *columns, float *merits)
{
  guint block = snapshot->block;

  /* Steps of no more than a block or a bin visit each of both. */
  guint row_step = MIN(block, rows->count / rows->bins);
  guint column_step = MIN(block, columns->count / columns->bins);
  for (guint i = rows->first; i < rows->first + rows->count; i += row_step) {
    for (guint j = columns->first; j < columns->first + columns->count; j += column_step) {
      float *merit = merits + (gsize)bin_of(rows, i) * columns->bins + bin_of(columns, j);

      *merit = fmaxf(*merit, (float)cp_matrix_get(snapshot->picture, i / block, j / block));
    }
  }
}

static void
reduce_best_cells(const CpHeatmap *heatmap, const Span *rows, const Span *columns, float *merits)
{
  const CpFrame *frame = heatmap->frame;

  memset(merits, 0, sizeof *merits * rows->bins * columns->bins);
  for (guint i = rows->first; i < rows->first + rows->count; i++) {
    guint u = heatmap->order->vertex_at[CP_SIDE_A][i];
    guint v = frame->result ? frame->vertices->of_a[u] : frame->snapshot->best[u];
    guint j = v != CP_NONE ? heatmap->order->place_of[CP_SIDE_B][v] : CP_NONE;

    if (j >= columns->first && j < columns->first + columns->count) {
      float *merit = merits + (gsize)bin_of(rows, i) * columns->bins + bin_of(columns, j);

      *merit = fmaxf(*merit, (float)cp_frame_get_score(frame, u, v));
    }
  }
}

static float
measure_heat(const CpHeatmap *heatmap, float merit)
{
  if (heatmap->mode == CP_HEAT_REGRET)
    return -log10f(fabsf(merit)) / CP_REGRET_DECADES;
  if (heatmap->peak > 0)
    merit /= (float)heatmap->peak;
  return heatmap->mode == CP_HEAT_LOG ? 1 + log10f(merit) / CP_LOG_DECADES : merit;
}

static CpPoint
locate_cell(const CpHeatmap *heatmap, const CpViewport *view, guint u, guint v)
{
  CpPoint cell = {v != CP_NONE ? heatmap->order->place_of[CP_SIDE_B][v] + 0.5 : 0,
                  u != CP_NONE ? heatmap->order->place_of[CP_SIDE_A][u] + 0.5 : 0};

  return cp_viewport_project(view, cell);
}

/* Marks would hide tiny cells, so a bright diagonal of those is left to speak for itself. */
static void
mark_pairs(const CpHeatmap *heatmap, cairo_t *cr, const CpViewport *view, const Span *rows)
{
  const CpOrder *order = heatmap->order;
  double cell = MIN(view->scale.x, view->scale.y);
  double radius = CLAMP(cell / 5.5, 1.2, 4);

  cp_set_color(cr, MARK_COLOR, 1);
  for (guint i = rows->first; i < rows->first + rows->count; i++) {
    guint u = order->vertex_at[CP_SIDE_A][i];
    guint v = heatmap->frame->vertices->of_a[u];

    if (v == CP_NONE)
      continue;
    if (cell < MIN_MARKED_CELL && order->by_match && order->place_of[CP_SIDE_B][v] == i &&
        (heatmap->mode == CP_HEAT_REGRET ||
         measure_heat(heatmap, (float)cp_frame_get_score(heatmap->frame, u, v)) > 0.5))
      continue;

    CpPoint at = locate_cell(heatmap, view, u, v);
    if (cp_viewport_shows(view, at, radius)) {
      cairo_arc(cr, at.x, at.y, radius * MIN(1, sqrt(cell)), 0, 2 * G_PI);
      cairo_fill(cr);
    }
  }
}

void
cp_heatmap_paint_cells(const CpHeatmap *heatmap, cairo_t *cr, const CpViewport *view,
                       GCancellable *cancellable)
{
  const CpFrame *frame = heatmap->frame;
  double resolution;

  if (heatmap->graphs[CP_SIDE_A]->n_vertices == 0 || heatmap->graphs[CP_SIDE_B]->n_vertices == 0)
    return;
  cairo_surface_get_device_scale(cairo_get_target(cr), &resolution, NULL);

  Span rows = find_span(view->centre.y, view->scale.y, view->area.height,
                        heatmap->graphs[CP_SIDE_A]->n_vertices, resolution);
  Span columns = find_span(view->centre.x, view->scale.x, view->area.width,
                           heatmap->graphs[CP_SIDE_B]->n_vertices, resolution);
  gsize n_bins = (gsize)rows.bins * columns.bins;
  g_autofree float *merits = g_new(float, n_bins);

  for (gsize i = 0; i < n_bins; i++)
    merits[i] = -INFINITY;
  if (frame->scores)
    reduce_matrix(heatmap, &rows, &columns, merits, cancellable);
  else if (frame->snapshot && !heatmap->order->by_match)
    reduce_picture(frame->snapshot, &rows, &columns, merits);
  else
    reduce_best_cells(heatmap, &rows, &columns, merits);

  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, columns.bins, rows.bins);
  guint32 *pixels = (guint32 *)cairo_image_surface_get_data(image);
  for (gsize i = 0; pixels && i < n_bins; i++)
    pixels[i] =
        merits[i] == -INFINITY ? FORBIDDEN_PIXEL : cp_heat_pixel(measure_heat(heatmap, merits[i]));
  cairo_surface_mark_dirty(image);

  CpPoint corner = cp_viewport_project(view, (CpPoint){columns.first, rows.first});
  cairo_save(cr);
  cp_viewport_clip(view, cr);
  cairo_save(cr);
  cairo_translate(cr, corner.x, corner.y);
  cairo_scale(cr, view->scale.x * columns.count / columns.bins,
              view->scale.y * rows.count / rows.bins);
  cairo_set_source_surface(cr, image, 0, 0);
  cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
  cairo_paint(cr);
  cairo_restore(cr);
  if (cp_frame_has_matching(frame))
    mark_pairs(heatmap, cr, view, &rows);
  cairo_restore(cr);
  cairo_surface_destroy(image);
}

void
cp_heatmap_paint_focus(const CpHeatmap *heatmap, cairo_t *cr, const CpViewport *view,
                       const guint pair[CP_N_SIDES], double alpha)
{
  CpPoint at = locate_cell(heatmap, view, pair[CP_SIDE_A], pair[CP_SIDE_B]);
  CpPoint band = {MAX(view->scale.x, 1.5), MAX(view->scale.y, 1.5)};
  CpPoint box = {MAX(band.x, 8), MAX(band.y, 8)};

  cairo_save(cr);
  cp_viewport_clip(view, cr);
  cairo_set_source_rgba(cr, 1, 1, 1, alpha * (band.x > 4 ? 0.2 : 0.45));
  if (pair[CP_SIDE_A] != CP_NONE)
    cairo_rectangle(cr, view->area.x, at.y - band.y / 2, view->area.width, band.y);
  if (pair[CP_SIDE_B] != CP_NONE)
    cairo_rectangle(cr, at.x - band.x / 2, view->area.y, band.x, view->area.height);
  cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_fill(cr);
  if (pair[CP_SIDE_A] != CP_NONE && pair[CP_SIDE_B] != CP_NONE) {
    cairo_rectangle(cr, at.x - box.x / 2, at.y - box.y / 2, box.x, box.y);
    cairo_set_source_rgba(cr, 0, 0, 0, alpha * 0.7);
    cairo_set_line_width(cr, 3.5);
    cairo_stroke_preserve(cr);
    cairo_set_source_rgba(cr, 1, 1, 1, alpha);
    cairo_set_line_width(cr, 1.5);
    cairo_stroke(cr);
  }
  cairo_restore(cr);
}

void
cp_heatmap_paint_lights(const CpHeatmap *heatmap, cairo_t *cr, const CpViewport *view,
                        const GArray *cells)
{
  double unit = cp_font_get_stroke_scale(&heatmap->font);
  CpPoint box = {MAX(view->scale.x - 2 * unit, 5), MAX(view->scale.y - 2 * unit, 5)};

  cairo_save(cr);
  cp_viewport_clip(view, cr);
  for (guint i = 0; i < cells->len; i++) {
    CpCell cell = g_array_index(cells, CpCell, i);

    if (cell.row < heatmap->graphs[CP_SIDE_A]->n_vertices &&
        cell.column < heatmap->graphs[CP_SIDE_B]->n_vertices) {
      CpPoint at = locate_cell(heatmap, view, cell.row, cell.column);

      cairo_rectangle(cr, at.x - box.x / 2, at.y - box.y / 2, box.x, box.y);
    }
  }
  cairo_set_source_rgba(cr, 0, 0, 0, 0.8);
  cairo_set_line_width(cr, 4 * unit);
  cairo_stroke_preserve(cr);
  cp_set_color(cr, heatmap->palette->light, 1);
  cairo_set_line_width(cr, 2 * unit);
  cairo_stroke(cr);
  cairo_restore(cr);
}
