#include "cp-heatmap-pane.h"

#include "cp-signal.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

/* With more vertices, cells may be too small to mark. */
#define ALWAYS_MARKED 60

struct _CpHeatmapPane {
  GtkBox parent_instance;
  CpSession *session;

  GtkDropDown *mode;  /* "Automatic", then in the order of CpHeatMode */
  GtkDropDown *order; /* as in orders[] */
  CpHeatmapView *view;
  GtkLabel *readout;
  GtkWidget *reduced_notice;
  GtkWidget *group_bar;
  GtkLabel *group_label;
};

G_DEFINE_FINAL_TYPE(CpHeatmapPane, cp_heatmap_pane, GTK_TYPE_BOX)

static const CpOrderKind orders[] = {CP_ORDER_MATCH, CP_ORDER_FILE, CP_ORDER_GROUPED};

static void
describe_cell(CpHeatmapPane *self, const CpFrame *frame, guint a, guint b)
{
  double score = cp_frame_get_score(frame, a, b);
  double regret = cp_frame_get_regret(frame, a, b);
  g_autoptr(GString) text = g_string_new(NULL);

  g_string_printf(text, "%s ↔ %s", cp_session_get_graph(self->session, CP_SIDE_A)->labels[a],
                  cp_session_get_graph(self->session, CP_SIDE_B)->labels[b]);
  if (score == -INFINITY)
    g_string_append(text, _(" · ruled out"));
  else if (!isnan(score))
    g_string_append_printf(text, _(" · score %.3g"), score);
  if (frame->vertices->of_a[a] == b)
    g_string_append(text, _(" · chosen"));
  else if (isfinite(score) && !isnan(regret))
    g_string_append_printf(text, _(" · regret %.3g%%"), 100 * regret);
  gtk_label_set_text(self->readout, text->str);
}

static void
update_readout(CpHeatmapPane *self)
{
  const CpFrame *frame = cp_session_get_frame(self->session);
  guint pair[CP_N_SIDES];

  gtk_widget_set_visible(self->reduced_notice, frame && !frame->scores);
  if (!cp_session_get_focus(self->session, CP_FOCUS_HOVERED, pair))
    cp_session_get_focus(self->session, CP_FOCUS_SELECTED, pair);
  if (frame && pair[CP_SIDE_A] != CP_NONE && pair[CP_SIDE_B] != CP_NONE)
    describe_cell(self, frame, pair[CP_SIDE_A], pair[CP_SIDE_B]);
  else if (frame && MAX(frame->vertices->n_a, frame->vertices->n_b) > ALWAYS_MARKED)
    gtk_label_set_text(self->readout, _("Rows are A, columns B"));
  else
    gtk_label_set_text(self->readout,
                       frame ? _("Rows are A, columns B; pairs are marked in red") : "");
}

static void
update_group_bar(CpHeatmapPane *self)
{
  const CpOrder *order = cp_heatmap_order_get(cp_heatmap_view_get_order(self->view));
  guint n_groups = order ? order->n_blocks : 0;
  guint block;

  gtk_widget_set_visible(self->group_bar,
                         orders[gtk_drop_down_get_selected(self->order)] == CP_ORDER_GROUPED);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "heatmap.step-group", n_groups > 0);
  if (!order || order->kind != CP_ORDER_GROUPED)
    gtk_label_set_text(self->group_label, "");
  else if (cp_selection_get_group(cp_session_get_selection(self->session), &block))
    cp_label_printf(self->group_label, _("Group %'u of %'u: %'u in A, %'u in B"), block + 1,
                    n_groups, order->blocks[block].count[CP_SIDE_A],
                    order->blocks[block].count[CP_SIDE_B]);
  else if (n_groups > 0)
    cp_label_printf(self->group_label,
                    ngettext("%'u group of rivals", "%'u groups of rivals", n_groups), n_groups);
  else
    gtk_label_set_text(self->group_label, _("No vertices compete for a partner"));
}

static void
step_group(GtkWidget *widget, const char *action, GVariant *steps)
{
  cp_heatmap_view_step_group(CP_HEATMAP_PANE(widget)->view, g_variant_get_int32(steps));
}

static void
on_choice_changed(CpHeatmapPane *self)
{
  if (!self->session)
    return;
  cp_heatmap_view_configure(self->view,
                            CP_HEAT_BY_PHASE + (int)gtk_drop_down_get_selected(self->mode),
                            orders[gtk_drop_down_get_selected(self->order)]);
  update_group_bar(self);
}

void
cp_heatmap_pane_attach(CpHeatmapPane *self, CpSession *session)
{
  self->session = session;
  cp_heatmap_view_attach(self->view, session);
  cp_signal_follow(cp_session_get_timeline(session), "frame-changed", update_readout, self);
  cp_signal_follow(cp_session_get_selection(session), "changed", update_readout, self);
  cp_signal_follow(cp_session_get_selection(session), "changed::group", update_group_bar, self);
  cp_signal_follow(cp_heatmap_view_get_order(self->view), "changed", update_group_bar, self);
  on_choice_changed(self);
}

void
cp_heatmap_pane_choose(CpHeatmapPane *self, int mode, gboolean by_match)
{
  gtk_drop_down_set_selected(self->mode, mode - CP_HEAT_BY_PHASE);
  gtk_drop_down_set_selected(self->order, !by_match);
}

CpHeatmapView *
cp_heatmap_pane_get_view(CpHeatmapPane *self)
{
  return self->view;
}

static void
cp_heatmap_pane_class_init(CpHeatmapPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  g_type_ensure(CP_TYPE_HEATMAP_VIEW);
  gtk_widget_class_install_action(widget_class, "heatmap.step-group", "i", step_group);
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("heatmap-pane"));
  gtk_widget_class_bind_template_child(widget_class, CpHeatmapPane, mode);
  gtk_widget_class_bind_template_child(widget_class, CpHeatmapPane, order);
  gtk_widget_class_bind_template_child(widget_class, CpHeatmapPane, view);
  gtk_widget_class_bind_template_child(widget_class, CpHeatmapPane, readout);
  gtk_widget_class_bind_template_child(widget_class, CpHeatmapPane, reduced_notice);
  gtk_widget_class_bind_template_child(widget_class, CpHeatmapPane, group_bar);
  gtk_widget_class_bind_template_child(widget_class, CpHeatmapPane, group_label);
  gtk_widget_class_bind_template_callback(widget_class, on_choice_changed);
}

static void
cp_heatmap_pane_init(CpHeatmapPane *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
