#include "cp-heatmap.h"

#include <math.h>

#define MARK_COLOR ((CpColor){1, 0.27F, 0.42F})
#define WHITE ((CpColor){1, 1, 1})
#define MIN_MARKED_CELL 4.0
#define MIN_OUTLINED_BLOCK 4.0
/* A cell shows its score if it is this many ems wide, and half as many high. */
#define MIN_NUMBERED_CELL 2.6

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
  CpCell cell;

  if (!cp_grid_pick(view, heatmap->graphs[CP_SIDE_A]->n_vertices,
                    heatmap->graphs[CP_SIDE_B]->n_vertices, at, &cell))
    return FALSE;
  pair[CP_SIDE_A] = heatmap->order->vertex_at[CP_SIDE_A][cell.row];
  pair[CP_SIDE_B] = heatmap->order->vertex_at[CP_SIDE_B][cell.column];
  return TRUE;
}

/* A cell's merit is larger where it is better: its score, or minus its regret. */
static void
reduce_matrix(const CpHeatmap *heatmap, const CpSpan *rows, const CpSpan *columns, float *merits,
              GCancellable *cancellable)
{
  const CpFrame *frame = heatmap->frame;
  const guint *column_at = heatmap->order->vertex_at[CP_SIDE_B] + columns->first;
  g_autofree guint *bins = g_new(guint, columns->count);

  for (guint j = 0; j < columns->count; j++)
    bins[j] = cp_span_get_bin(columns, columns->first + j);
  for (guint i = 0; i < rows->count && !g_cancellable_is_cancelled(cancellable); i++) {
    guint u = heatmap->order->vertex_at[CP_SIDE_A][rows->first + i];
    float *line = merits + (gsize)cp_span_get_bin(rows, rows->first + i) * columns->bins;

    for (guint j = 0; j < columns->count; j++) {
      float merit = (float)cp_matrix_get(frame->scores, u, column_at[j]);

      if (heatmap->mode == CP_HEAT_REGRET && merit > -INFINITY)
        merit = (float)-cp_frame_get_regret(frame, u, column_at[j]);
      line[bins[j]] = MAX(line[bins[j]], merit);
    }
  }
}

static void
reduce_picture(const CpSnapshot *snapshot, const CpSpan *rows, const CpSpan *columns, float *merits)
{
  guint block = snapshot->block;

  /* Steps of no more than a block or a bin visit each of both. */
  guint row_step = MIN(block, rows->count / rows->bins);
  guint column_step = MIN(block, columns->count / columns->bins);
  for (guint i = rows->first; i < rows->first + rows->count; i += row_step) {
    for (guint j = columns->first; j < columns->first + columns->count; j += column_step) {
      float *merit =
          merits + (gsize)cp_span_get_bin(rows, i) * columns->bins + cp_span_get_bin(columns, j);

      *merit = fmaxf(*merit, (float)cp_matrix_get(snapshot->picture, i / block, j / block));
    }
  }
}

static void
reduce_best_cells(const CpHeatmap *heatmap, const CpSpan *rows, const CpSpan *columns,
                  float *merits)
{
  const CpFrame *frame = heatmap->frame;

  memset(merits, 0, sizeof *merits * rows->bins * columns->bins);
  for (guint i = rows->first; i < rows->first + rows->count; i++) {
    guint u = heatmap->order->vertex_at[CP_SIDE_A][i];
    guint v = frame->result ? frame->vertices->of_a[u] : frame->snapshot->best[u];
    guint j = v != CP_NONE ? heatmap->order->place_of[CP_SIDE_B][v] : CP_NONE;

    if (cp_span_holds(columns, j)) {
      float *merit =
          merits + (gsize)cp_span_get_bin(rows, i) * columns->bins + cp_span_get_bin(columns, j);

      *merit = fmaxf(*merit, (float)cp_frame_get_score(frame, u, v));
    }
  }
}

static float
measure_heat(const CpHeatmap *heatmap, float merit)
{
  if (heatmap->mode == CP_HEAT_REGRET)
    return ((float)heatmap->frame->regret_order - log10f(fabsf(merit))) / CP_REGRET_DECADES;
  if (heatmap->peak > 0)
    merit /= (float)heatmap->peak;
  return heatmap->mode == CP_HEAT_LOG ? 1 + log10f(merit) / CP_LOG_DECADES : merit;
}

static CpPoint
locate_cell(const CpHeatmap *heatmap, const CpViewport *view, guint u, guint v)
{
  CpPoint cell = {heatmap->order->place_of[CP_SIDE_B][v] + 0.5,
                  heatmap->order->place_of[CP_SIDE_A][u] + 0.5};

  return cp_viewport_project(view, cell);
}

/* Marks would hide tiny cells, so a bright diagonal of those is left to speak for itself. */
static void
mark_pairs(const CpHeatmap *heatmap, cairo_t *cr, const CpViewport *view, const CpSpan *rows)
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
    if (cell < MIN_MARKED_CELL && order->kind != CP_ORDER_FILE &&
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

/* Shorter forms stand in where three digits are too wide. */
static void
show_score(cairo_t *cr, PangoLayout *text, double score, CpPoint at, double width)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  for (int digits = 3; digits > 0; digits--) {
    g_snprintf(number, sizeof number, "%.*g", digits, score);
    if (cp_text_set(text, number).x <= width) {
      cp_text_show(cr, text, number, at, 0.5, 0.5);
      return;
    }
  }
  cp_text_show(cr, text, fabs(score) < 0.05 ? "≈0" : "…", at, 0.5, 0.5);
}

/* The chosen pairs are framed, since a dot would cover the number. */
static void
paint_numbers(const CpHeatmap *heatmap, cairo_t *cr, const CpViewport *view, const CpGrid *grid,
              const guint32 *pixels)
{
  g_autoptr(PangoLayout) text =
      cp_text_new(cr, &heatmap->font, PANGO_WEIGHT_NORMAL, view->area.width);
  double width = 2 * cp_font_get_stroke_scale(&heatmap->font);

  cairo_set_line_width(cr, width);
  for (guint i = grid->rows.first; cp_span_holds(&grid->rows, i); i++) {
    for (guint j = grid->columns.first; cp_span_holds(&grid->columns, j); j++) {
      guint u = heatmap->order->vertex_at[CP_SIDE_A][i];
      guint v = heatmap->order->vertex_at[CP_SIDE_B][j];
      double score = cp_frame_get_score(heatmap->frame, u, v);
      CpPoint at = locate_cell(heatmap, view, u, v);

      if (heatmap->frame->vertices->of_a[u] == v && cp_frame_has_matching(heatmap->frame)) {
        cp_set_color(cr, MARK_COLOR, 1);
        cairo_rectangle(cr, at.x - (view->scale.x - width) / 2, at.y - (view->scale.y - width) / 2,
                        view->scale.x - width, view->scale.y - width);
        cairo_stroke(cr);
      }
      cp_set_color(
          cr, cp_color_get_contrast(cp_color_from_pixel(pixels[cp_grid_get_bin(grid, i, j)])), 0.9);
      if (isfinite(score))
        show_score(cr, text, score, at, view->scale.x - width);
    }
  }
}

static void
trace_block(cairo_t *cr, const CpViewport *view, const CpBlock *block, double least)
{
  cp_grid_trace_block(cr, view, (CpSpan){block->first[CP_SIDE_A], block->count[CP_SIDE_A]},
                      (CpSpan){block->first[CP_SIDE_B], block->count[CP_SIDE_B]}, least);
}

/* An outline would cover a block of a few pixels. */
static void
outline_blocks(const CpOrder *order, cairo_t *cr, const CpViewport *view)
{
  for (guint i = 0; i < order->n_blocks; i++) {
    const guint *count = order->blocks[i].count;

    if (MAX(count[CP_SIDE_A] * view->scale.y, count[CP_SIDE_B] * view->scale.x) >=
        MIN_OUTLINED_BLOCK)
      trace_block(cr, view, &order->blocks[i], 0);
  }
  cp_grid_stroke_outline(cr, WHITE, 1, 1.2);
}

void
cp_heatmap_paint_cells(const CpHeatmap *heatmap, cairo_t *cr, const CpViewport *view,
                       GCancellable *cancellable)
{
  const CpFrame *frame = heatmap->frame;
  double numbered = MIN_NUMBERED_CELL * heatmap->font.size;

  if (heatmap->graphs[CP_SIDE_A]->n_vertices == 0 || heatmap->graphs[CP_SIDE_B]->n_vertices == 0)
    return;

  CpGrid grid = cp_grid_find(view, heatmap->graphs[CP_SIDE_A]->n_vertices,
                             heatmap->graphs[CP_SIDE_B]->n_vertices);
  gsize n_bins = cp_grid_count_bins(&grid);
  g_autofree float *merits = g_new(float, n_bins);
  g_autofree guint32 *pixels = g_new0(guint32, n_bins);

  for (gsize i = 0; i < n_bins; i++)
    merits[i] = -INFINITY;
  if (frame->scores)
    reduce_matrix(heatmap, &grid.rows, &grid.columns, merits, cancellable);
  else if (frame->snapshot && heatmap->order->kind == CP_ORDER_FILE)
    reduce_picture(frame->snapshot, &grid.rows, &grid.columns, merits);
  else
    reduce_best_cells(heatmap, &grid.rows, &grid.columns, merits);
  for (gsize i = 0; i < n_bins; i++)
    pixels[i] =
        merits[i] == -INFINITY ? CP_VOID_PIXEL : cp_heat_pixel(measure_heat(heatmap, merits[i]));

  cairo_save(cr);
  cp_viewport_clip(view, cr);
  cp_grid_paint(&grid, cr, view, pixels);
  if (numbered > 0 && view->scale.x >= numbered && view->scale.y >= numbered / 2)
    paint_numbers(heatmap, cr, view, &grid, pixels);
  else if (cp_frame_has_matching(frame))
    mark_pairs(heatmap, cr, view, &grid.rows);
  outline_blocks(heatmap->order, cr, view);
  cairo_restore(cr);
}

void
cp_heatmap_paint_focus(const CpHeatmap *heatmap, cairo_t *cr, const CpViewport *view,
                       const guint pair[CP_N_SIDES], double alpha)
{
  guint places[CP_N_SIDES];

  for (CpSide side = 0; side < CP_N_SIDES; side++)
    places[side] = pair[side] != CP_NONE ? heatmap->order->place_of[side][pair[side]] : CP_NONE;
  cp_grid_paint_focus(cr, view, places[CP_SIDE_A], places[CP_SIDE_B], alpha);
}

void
cp_heatmap_paint_block(const CpHeatmap *heatmap, cairo_t *cr, const CpViewport *view, guint block)
{
  cairo_save(cr);
  cp_viewport_clip(view, cr);
  cairo_rectangle(cr, view->area.x, view->area.y, view->area.width, view->area.height);
  trace_block(cr, view, &heatmap->order->blocks[block], CP_MIN_FOCUS_BOX);
  cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_set_source_rgba(cr, 0, 0, 0, 0.35);
  cairo_fill(cr);
  trace_block(cr, view, &heatmap->order->blocks[block], CP_MIN_FOCUS_BOX);
  cp_grid_stroke_outline(cr, heatmap->palette->light, 1, 2.5);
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
  cp_grid_stroke_outline(cr, heatmap->palette->light, 1, 2 * unit);
  cairo_restore(cr);
}

CpHeatMode
cp_heat_mode_choose(int wanted, const CpFrame *frame)
{
  gboolean in_gasm = frame->snapshot ? frame->snapshot->phase == CP_PHASE_GASM
                                     : frame->result->method == CP_METHOD_GASM;
  gboolean regret = wanted == CP_HEAT_REGRET || (wanted == CP_HEAT_BY_PHASE && in_gasm);

  if (regret && frame->scores)
    return CP_HEAT_REGRET;
  return wanted == CP_HEAT_RAW ? CP_HEAT_RAW : CP_HEAT_LOG;
}
