#include "cp-figure.h"

#include "cp-differences.h"
#include "cp-legend.h"
#include "cp-plot.h"
#include "cp-sheet.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* The shape of a slide. */
#define WIDTH 1280
#define HEIGHT 720
#define MARGIN 20
#define GRAPHS_WIDTH 850
#define TITLE_HEIGHT 40
#define PLOT_HEIGHT 64
#define EM 14.0

typedef struct {
  const CpFigure *figure;
  guint step; /* CP_NONE for the comparison's own frame */
  GCancellable *cancellable;
  GError **error;
} Request;

static CpFont
get_font(const CpFigure *figure, double scale)
{
  return (CpFont){figure->font_family, scale * EM};
}

/* Moves the origin to a box and keeps the paint in it, until cairo_restore(). */
static void
enter(cairo_t *cr, cairo_rectangle_t box)
{
  cairo_save(cr);
  cairo_translate(cr, box.x, box.y);
  cairo_rectangle(cr, 0, 0, box.width, box.height);
  cairo_clip(cr);
}

static void
paint_title(const CpFigure *figure, cairo_t *cr, CpSide side, CpPoint at, double width)
{
  const CpPalette *palette = cp_palette_get(FALSE);
  const CpGraph *graph = figure->comparison->subject.graphs[side];
  CpFont large = get_font(figure, 1.1);
  CpFont small = get_font(figure, 0.9);
  g_autoptr(PangoLayout) bold = cp_text_new(cr, &large, PANGO_WEIGHT_BOLD, width - 3 * EM);
  g_autoptr(PangoLayout) plain = cp_text_new(cr, &small, PANGO_WEIGHT_NORMAL, width - 3 * EM);
  g_autofree char *counts = g_strdup_printf(
      graph->directed ? _("Vertices: %'u · Directed edges: %'u") : _("Vertices: %'u · Edges: %'u"),
      graph->n_vertices, graph->n_edges);

  cp_set_color(cr, palette->own[side], 1);
  cp_text_show(cr, bold, side == CP_SIDE_A ? "A" : "B", at, 0, 0);
  cp_set_color(cr, palette->ink, 1);
  cp_text_show(cr, bold, graph->name, (CpPoint){at.x + 1.5 * EM, at.y}, 0, 0);
  cp_set_color(cr, palette->ink, 0.7);
  cp_text_show(cr, plain, counts, (CpPoint){at.x + 1.5 * EM, at.y + 1.4 * EM}, 0, 0);
}

/* Without a result, each step has groups of its own, and may lack the selected one. */
static guint
get_block(const CpFigure *figure, const CpOrder *order)
{
  return figure->group > 0 && figure->group <= order->n_blocks ? figure->group - 1 : CP_NONE;
}

static void
paint_graph(const CpFigure *figure, const CpOrder *order, cairo_t *cr, CpSide side,
            cairo_rectangle_t box)
{
  const CpSubject *subject = &figure->comparison->subject;
  g_autoptr(CpGraphScene) scene = cp_comparison_dup_scene(
      figure->comparison, side, cp_palette_get(FALSE), get_font(figure, 0.85));
  CpViewport view =
      cp_viewport_aim(cp_graph_scene_fit(scene, box.width, box.height), &figure->cameras[side]);
  guint block = get_block(figure, order);

  enter(cr, box);
  cp_graph_scene_paint(scene, cr, &view);
  if (subject->look.kind != CP_VIEW_FOCUS &&
      (block != CP_NONE || subject->selected[CP_SIDE_A] != CP_NONE ||
       subject->selected[CP_SIDE_B] != CP_NONE)) {
    cp_set_color(cr, scene->palette->ground, CP_VEIL_OPACITY);
    cairo_paint(cr);
    if (block != CP_NONE)
      cp_graph_scene_paint_group(scene, cr, &view, order, block);
    cp_graph_scene_paint_pair(scene, cr, &view, subject->selected, TRUE);
  }
  cairo_restore(cr);
}

static void
paint_differences(const CpFigure *figure, const CpOrder *order, cairo_t *cr, cairo_rectangle_t box)
{
  CpDifferences differences = {figure->comparison, cp_palette_get(FALSE), get_font(figure, 0.75)};
  CpViewport view = cp_viewport_aim(cp_differences_fit(&differences, box.width, box.height),
                                    &figure->cameras[CP_SIDE_A]);
  const guint *selected = figure->comparison->subject.selected;
  guint block = get_block(figure, order);

  enter(cr, box);
  cp_differences_paint_cells(&differences, cr, &view);
  if (block != CP_NONE)
    cp_differences_paint_group(&differences, cr, &view, order, block);
  if (selected[CP_SIDE_A] != CP_NONE || selected[CP_SIDE_B] != CP_NONE)
    cp_differences_paint_focus(&differences, cr, &view, selected);
  cp_differences_paint_axes(&differences, cr, &view);
  cairo_restore(cr);
}

/* As on the screen, the rows and columns keep the result's order at every step. */
static CpOrder *
order_cells(const CpFigure *figure)
{
  const CpSubject *subject = &figure->comparison->subject;
  const CpGraph *a = subject->graphs[CP_SIDE_A];
  const CpGraph *b = subject->graphs[CP_SIDE_B];

  if (figure->order == CP_ORDER_FILE || !cp_frame_has_matching(subject->frame))
    return cp_order_new(a, b, NULL);
  if (figure->order == CP_ORDER_GROUPED)
    return cp_order_new_grouped(a, b, figure->result, subject->frame);
  return cp_order_new(a, b,
                      figure->result ? figure->result->final.vertices : subject->frame->vertices);
}

static void
paint_heatmap(const CpFigure *figure, CpOrder *order, cairo_t *cr, cairo_rectangle_t box,
              GCancellable *cancellable)
{
  const CpSubject *subject = &figure->comparison->subject;
  CpFrame *frame = subject->frame;
  CpHeatMode mode = cp_heat_mode_choose(figure->heat_mode, frame);
  CpHeatmap heatmap = {{subject->graphs[CP_SIDE_A], subject->graphs[CP_SIDE_B]},
                       frame,
                       order,
                       mode == CP_HEAT_REGRET && !frame->assignment ? CP_HEAT_LOG : mode,
                       cp_palette_get(FALSE),
                       get_font(figure, 0.75)};
  CpViewport view =
      cp_viewport_aim(cp_heatmap_fit(&heatmap, box.width, box.height), &figure->heat_camera);

  enter(cr, box);
  cp_heatmap_paint_cells(&heatmap, cr, &view, cancellable);
  cp_heatmap_paint_axes(&heatmap, cr, &view);
  if (get_block(figure, order) != CP_NONE)
    cp_heatmap_paint_block(&heatmap, cr, &view, get_block(figure, order));
  cp_heatmap_paint_focus(&heatmap, cr, &view, subject->selected, 1);
  cairo_restore(cr);
}

/* Paints the caption, then the legend and the timeline above it, and returns where they start. */
static double
paint_foot(const CpFigure *figure, cairo_t *cr, guint step)
{
  const CpPalette *palette = cp_palette_get(FALSE);
  double width = WIDTH - 2 * MARGIN;
  CpFont font = get_font(figure, 0.95);
  g_autoptr(PangoLayout) text = cp_text_new(cr, &font, PANGO_WEIGHT_NORMAL, width);
  g_autofree char *caption = cp_figure_dup_caption(figure);
  int height;

  pango_layout_set_single_paragraph_mode(text, FALSE);
  pango_layout_set_height(text, (int)(7 * EM * PANGO_SCALE));
  pango_layout_set_text(text, caption, -1);
  pango_layout_get_pixel_size(text, NULL, &height);

  double top = HEIGHT - MARGIN - height;
  cp_set_color(cr, palette->ink, 0.85);
  cairo_move_to(cr, MARGIN, top);
  pango_cairo_show_layout(cr, text);
  cairo_new_path(cr);
  if (step != CP_NONE) {
    CpPlot plot = {.snapshots = figure->snapshots,
                   .has_result = figure->result != NULL,
                   .position = step,
                   .palette = palette,
                   .font = get_font(figure, 0.85)};

    top -= PLOT_HEIGHT + EM / 2;
    enter(cr, (cairo_rectangle_t){MARGIN, top, width, PLOT_HEIGHT});
    cp_plot_paint(&plot, cr, width, PLOT_HEIGHT);
    cairo_restore(cr);
  }

  top -= cp_legend_paint(figure->comparison, NULL, palette, &font, width) + EM / 2;
  cairo_save(cr);
  cairo_translate(cr, MARGIN, top);
  cp_legend_paint(figure->comparison, cr, palette, &font, width);
  cairo_restore(cr);
  return top;
}

static void
paint_page(const CpFigure *figure, cairo_t *cr, guint step, GCancellable *cancellable)
{
  CpViewKind kind = figure->comparison->subject.look.kind;
  cairo_rectangle_t box = {MARGIN, MARGIN + TITLE_HEIGHT, GRAPHS_WIDTH};
  g_autoptr(CpOrder) order = order_cells(figure);

  cp_set_color(cr, cp_palette_get(FALSE)->ground, 1);
  cairo_paint(cr);
  box.height = floor(paint_foot(figure, cr, step) - EM / 2 - box.y);
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    cairo_rectangle_t half = {box.x + side * box.width / 2, box.y, box.width / 2, box.height};

    paint_title(figure, cr, side, (CpPoint){half.x, MARGIN}, half.width);
    if (kind == CP_VIEW_SIDE_BY_SIDE || kind == CP_VIEW_FOCUS)
      paint_graph(figure, order, cr, side, half);
  }
  if (kind == CP_VIEW_OVERLAY)
    paint_graph(figure, order, cr, CP_SIDE_A, box);
  if (kind == CP_VIEW_DIFFERENCES)
    paint_differences(figure, order, cr, box);
  box.x += GRAPHS_WIDTH;
  box.width = WIDTH - MARGIN / 2.0 - box.x;
  paint_heatmap(figure, order, cr, box, cancellable);
}

guint
cp_figure_count_steps(const CpFigure *figure)
{
  return figure->snapshots->len + (figure->result != NULL);
}

static gboolean
paint_step(const Request *request, cairo_t *cr, guint step)
{
  CpFigure figure = *request->figure;
  CpSubject subject = figure.comparison->subject;
  guint n = figure.snapshots->len;
  g_autoptr(CpFrame) frame = cp_frame_new(
      subject.graphs[CP_SIDE_A], subject.graphs[CP_SIDE_B],
      n > 0 ? figure.snapshots->pdata[MIN(step, n - 1)] : NULL, step < n ? NULL : figure.result,
      figure.heat_mode == CP_HEAT_REGRET || figure.options->method == CP_METHOD_GASM,
      request->cancellable, request->error);

  if (!frame || g_cancellable_set_error_if_cancelled(request->cancellable, request->error))
    return FALSE;
  subject.frame = frame;
  figure.comparison = cp_comparison_new(&subject);
  paint_page(&figure, cr, step, request->cancellable);
  cp_comparison_unref(figure.comparison);
  return TRUE;
}

static void
paint_one(gconstpointer data, cairo_t *cr, double width, double height)
{
  const Request *request = data;

  if (request->step == CP_NONE)
    paint_page(request->figure, cr, CP_NONE, request->cancellable);
  else
    paint_step(request, cr, request->step);
}

static void
paint_all(gconstpointer data, cairo_t *cr, double width, double height)
{
  const Request *request = data;

  for (guint step = 0;
       step < cp_figure_count_steps(request->figure) && paint_step(request, cr, step); step++)
    cairo_show_page(cr);
}

static GString *
render(Request request, const char *path, CpSheetPaintFunc paint, GError **error)
{
  GError *failure = NULL;

  request.error = &failure;

  g_autoptr(GString) content = cp_sheet_render(path, WIDTH, HEIGHT, paint, &request, error);
  if (failure && content)
    g_propagate_error(error, failure);
  else if (failure)
    g_error_free(failure);
  else if (content && !g_cancellable_set_error_if_cancelled(request.cancellable, error))
    return g_steal_pointer(&content);
  return NULL;
}

GString *
cp_figure_render(const CpFigure *figure, const char *path, GCancellable *cancellable,
                 GError **error)
{
  return cp_figure_render_step(figure, CP_NONE, path, cancellable, error);
}

GString *
cp_figure_render_step(const CpFigure *figure, guint step, const char *path,
                      GCancellable *cancellable, GError **error)
{
  return render((Request){figure, step, cancellable}, path, paint_one, error);
}

GString *
cp_figure_render_pages(const CpFigure *figure, GCancellable *cancellable, GError **error)
{
  return render((Request){figure, 0, cancellable}, ".pdf", paint_all, error);
}
