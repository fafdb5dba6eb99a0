#include "cp-graph-pane.h"

#include "cp-signal.h"
#include "cp-summary.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>

struct _CpGraphPane {
  GtkBox parent_instance;
  CpSession *session;
  CpSide side;

  GtkLabel *badge;
  GtkLabel *title;
  GtkLabel *subtitle;
  GtkSpinner *spinner;
  GtkMenuButton *info_button;
  GtkGrid *facts;
  GtkActionable *open_button;
  GtkActionable *empty_button;
  GtkActionable *read_as_button;
  GtkActionable *table_button;
  GtkStack *stack;
  CpGraphView *view;
};

G_DEFINE_FINAL_TYPE(CpGraphPane, cp_graph_pane, GTK_TYPE_BOX)

static void
show_import(CpGraphPane *self, const CpImport *import, const CpGraph *graph)
{
  g_autoptr(GArray) rows = cp_import_summarize(import, graph);

  cp_facts_clear(self->facts);
  cp_facts_add(self->facts, _("File"), "%s", graph->name);
  for (guint i = 0; i < rows->len; i++)
    cp_facts_add(self->facts, g_array_index(rows, CpSummaryRow, i).title, "%s",
                 g_array_index(rows, CpSummaryRow, i).text);
  for (guint i = 0; i < import->notes->len; i++)
    cp_facts_add(self->facts, NULL, "%s", (char *)g_ptr_array_index(import->notes, i));

  /* Whatever was merged, skipped or assumed shows on the button. */
  gtk_menu_button_set_icon_name(self->info_button, import->notes->len > 0
                                                       ? "dialog-warning-symbolic"
                                                       : "help-about-symbolic");
}

static void
on_inputs_changed(CpGraphPane *self)
{
  CpInput *input = cp_session_get_input(self->session, self->side);

  gtk_stack_set_visible_child_name(self->stack, input ? "graph" : "empty");
  gtk_widget_set_visible(GTK_WIDGET(self->info_button), input != NULL);
  if (!input) {
    gtk_label_set_text(self->title, _("No Graph"));
    gtk_label_set_text(self->subtitle, _("Open or drop a file"));
    return;
  }

  const CpGraph *graph = cp_input_get_graph(input);
  g_autofree char *vertices =
      g_strdup_printf(ngettext("%'u vertex", "%'u vertices", graph->n_vertices), graph->n_vertices);
  g_autofree char *edges = g_strdup_printf(
      graph->directed ? ngettext("%'u directed edge", "%'u directed edges", graph->n_edges)
                      : ngettext("%'u edge", "%'u edges", graph->n_edges),
      graph->n_edges);

  gtk_label_set_text(self->title, graph->name);
  cp_label_printf(self->subtitle, "%s · %s", vertices, edges);
  show_import(self, cp_input_get_import(input), graph);
}

static void
update_spinner(CpGraphPane *self)
{
  CpInput *input = cp_session_get_input(self->session, self->side);
  gboolean busy = input && cp_input_is_laying_out(input);

  gtk_spinner_set_spinning(self->spinner, busy);
  gtk_widget_set_visible(GTK_WIDGET(self->spinner), busy);
}

void
cp_graph_pane_attach(CpGraphPane *self, CpStage *stage, CpSide side)
{
  CpSession *session = cp_stage_get_session(stage);
  GtkActionable *buttons[] = {self->open_button, self->empty_button, self->read_as_button,
                              self->table_button};
  const char *actions[] = {"win.open", "win.open", "win.read-as", "win.add-vertex-table"};

  self->session = session;
  self->side = side;
  for (guint i = 0; i < G_N_ELEMENTS(buttons); i++) {
    gtk_actionable_set_action_target(buttons[i], "u", side);
    gtk_actionable_set_action_name(buttons[i], actions[i]);
  }
  gtk_label_set_text(self->badge, side == CP_SIDE_A ? "A" : "B");
  gtk_widget_add_css_class(GTK_WIDGET(self->badge), side == CP_SIDE_A ? "side-a" : "side-b");
  cp_graph_view_attach(self->view, stage, side);
  cp_signal_follow(session, "inputs-changed", on_inputs_changed, self);
  cp_signal_follow(session, "drawing-changed", update_spinner, self);
  on_inputs_changed(self);
}

void
cp_graph_pane_set_collapsed(CpGraphPane *self, gboolean collapsed)
{
  gtk_widget_set_visible(GTK_WIDGET(self->stack), !collapsed);
}

CpGraphView *
cp_graph_pane_get_view(CpGraphPane *self)
{
  return self->view;
}

static void
close_popover(CpGraphPane *self)
{
  gtk_menu_button_popdown(self->info_button);
}

static void
cp_graph_pane_class_init(CpGraphPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  g_type_ensure(CP_TYPE_GRAPH_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("graph-pane"));
  gtk_widget_class_bind_template_child(widget_class, CpGraphPane, badge);
  gtk_widget_class_bind_template_child(widget_class, CpGraphPane, title);
  gtk_widget_class_bind_template_child(widget_class, CpGraphPane, subtitle);
  gtk_widget_class_bind_template_child(widget_class, CpGraphPane, spinner);
  gtk_widget_class_bind_template_child(widget_class, CpGraphPane, info_button);
  gtk_widget_class_bind_template_child(widget_class, CpGraphPane, facts);
  gtk_widget_class_bind_template_child(widget_class, CpGraphPane, open_button);
  gtk_widget_class_bind_template_child(widget_class, CpGraphPane, empty_button);
  gtk_widget_class_bind_template_child(widget_class, CpGraphPane, read_as_button);
  gtk_widget_class_bind_template_child(widget_class, CpGraphPane, table_button);
  gtk_widget_class_bind_template_child(widget_class, CpGraphPane, stack);
  gtk_widget_class_bind_template_child(widget_class, CpGraphPane, view);
  gtk_widget_class_bind_template_callback(widget_class, close_popover);
}

static void
cp_graph_pane_init(CpGraphPane *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
