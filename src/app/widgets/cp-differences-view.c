#include "cp-differences-view.h"

#include "cp-differences.h"
#include "cp-signal.h"
#include "cp-style.h"

#include <glib/gi18n.h>
#include <math.h>

struct _CpDifferencesView {
  CpCanvas parent_instance;
  CpStage *stage;
};

G_DEFINE_FINAL_TYPE(CpDifferencesView, cp_differences_view, CP_TYPE_CANVAS)

static CpSelection *
get_selection(CpCanvas *canvas)
{
  return cp_session_get_selection(cp_stage_get_session(CP_DIFFERENCES_VIEW(canvas)->stage));
}

static void
refresh(GtkWidget *widget)
{
  CpDifferences differences = {cp_stage_get_comparison(CP_DIFFERENCES_VIEW(widget)->stage),
                               cp_style_get_palette(), cp_style_get_font(widget, 0.72)};

  cp_canvas_set_picture(CP_CANVAS(widget), differences.comparison->order ? &differences : NULL);
}

void
cp_differences_view_attach(CpDifferencesView *self, CpStage *stage)
{
  self->stage = stage;
  cp_signal_follow(stage, "changed", refresh, self);
  cp_signal_follow(cp_stage_get_session(stage), "inputs-changed", cp_canvas_fit, self);
  cp_signal_follow(get_selection(CP_CANVAS(self)), "changed", gtk_widget_queue_draw, self);
  cp_style_follow(GTK_WIDGET(self), refresh);
}

static void
overlay(CpCanvas *canvas, gconstpointer picture, GtkSnapshot *snapshot, const CpViewport *view)
{
  const CpDifferences *differences = picture;
  const cairo_rectangle_t *area = &view->area;
  cairo_t *cr = gtk_snapshot_append_cairo(
      snapshot, &GRAPHENE_RECT_INIT(0, 0, area->x + area->width + 1, area->y + area->height + 1));
  guint pair[CP_N_SIDES];
  guint block;
  const CpOrder *group = cp_selection_get_group(get_selection(canvas), &block);

  if (group)
    cp_differences_paint_group(differences, cr, view, group, block);
  cp_differences_paint_axes(differences, cr, view);
  for (CpFocus focus = 0; focus < CP_N_FOCUSES; focus++)
    if (cp_selection_get(get_selection(canvas), focus, differences->comparison->frame, pair))
      cp_differences_paint_focus(differences, cr, view, pair);
  cairo_destroy(cr);
}

/* A cell stands for the pair of its row. */
static void
point(CpCanvas *canvas, CpFocus focus, const CpPoint *at)
{
  CpViewport view;
  const CpDifferences *differences = cp_canvas_get_shown(canvas, &view);
  guint row[CP_N_SIDES] = {CP_NONE, CP_NONE};
  guint column[CP_N_SIDES];

  if (differences && at)
    cp_differences_pick(differences, &view, *at, row, column);

  CpSide side = row[CP_SIDE_A] != CP_NONE ? CP_SIDE_A : CP_SIDE_B;
  cp_selection_set_vertex(get_selection(canvas), focus, side, row[side]);
}

static void
describe_edge(GString *text, const CpGraph *graph, CpSide side, guint from, guint to)
{
  const double *weights = cp_graph_find_weights(graph);
  guint edge = cp_graph_find_edge(graph, from, to);

  g_string_append_printf(text, "%s%s: %s %s %s", text->len > 0 ? "\n" : "",
                         side == CP_SIDE_A ? "A" : "B", graph->labels[from],
                         graph->directed ? "→" : "–", graph->labels[to]);
  if (edge == CP_NONE)
    g_string_append(text, _(" · no edge"));
  else if (weights && !isnan(weights[edge]))
    g_string_append_printf(text, _(" · weight %g"), weights[edge]);
}

static gboolean
query_tooltip(GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  CpViewport view;
  const CpDifferences *differences = cp_canvas_get_shown(CP_CANVAS(widget), &view);
  g_autoptr(GString) text = g_string_new(NULL);
  guint row[CP_N_SIDES];
  guint column[CP_N_SIDES];

  if (!differences || !cp_differences_pick(differences, &view, (CpPoint){x, y}, row, column))
    return FALSE;
  for (CpSide side = 0; side < CP_N_SIDES; side++)
    if (row[side] != CP_NONE && column[side] != CP_NONE)
      describe_edge(text, differences->comparison->subject.graphs[side], side, row[side],
                    column[side]);
  gtk_tooltip_set_text(tooltip, text->str);
  return text->len > 0;
}

static void
paint(gconstpointer picture, cairo_t *cr, const CpViewport *view, GCancellable *cancellable)
{
  cp_differences_paint_cells(picture, cr, view);
}

static void
cp_differences_view_class_init(CpDifferencesViewClass *klass)
{
  CpCanvasClass *canvas_class = CP_CANVAS_CLASS(klass);

  GTK_WIDGET_CLASS(klass)->query_tooltip = query_tooltip;
  canvas_class->copy_picture = (CpPictureCopyFunc)cp_differences_copy;
  canvas_class->free_picture = (GDestroyNotify)cp_differences_free;
  canvas_class->fit = (CpPictureFitFunc)cp_differences_fit;
  canvas_class->paint = paint;
  canvas_class->overlay = overlay;
  canvas_class->point = point;
  canvas_class->confined = TRUE;
}

static void
cp_differences_view_init(CpDifferencesView *self)
{
  gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
}
