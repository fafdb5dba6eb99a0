#include "cp-what-if-bar.h"

#include "cp-item-editor.h"
#include "cp-naming-popover.h"
#include "cp-signal.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

/* Moves of one slider that follow each other within this time are undone together. */
#define DRAG_PAUSE G_TIME_SPAN_SECOND

struct _CpWhatIfBar {
  GtkBox parent_instance;
  CpSession *session;
  CpPairView *pair_view;
  gboolean is_showing; /* the controls are following the options */
  GtkRange *dragged;   /* since the history last changed */
  gint64 dragged_at;
  double rho_unit; /* the slider's middle */

  CpItemEditor *editor; /* a child of the pair view, so that it points within its parent */

  GtkMenuButton *naming_button;
  CpNamingPopover *naming;
  GtkRange *noise;
  GtkLabel *noise_value;
  GtkWidget *rho_box;
  GtkDropDown *attribute;
  GtkStringList *attribute_names;
  GtkRange *rho;
  GtkLabel *rho_value;
  GtkWidget *menu_button;
};

G_DEFINE_FINAL_TYPE(CpWhatIfBar, cp_what_if_bar, GTK_TYPE_BOX)

static CpGraphView *
get_view(CpWhatIfBar *self, CpSide side)
{
  return cp_graph_pane_get_view(cp_pair_view_get_pane(self->pair_view, side));
}

static CpSide
side_of(CpWhatIfBar *self, const CpGraphView *view)
{
  return view == get_view(self, CP_SIDE_A) ? CP_SIDE_A : CP_SIDE_B;
}

static void
on_space_clicked(CpWhatIfBar *self, const CpPoint *at, CpGraphView *view)
{
  cp_what_if_add_vertex(self->session, side_of(self, view), *at);
}

static void
on_vertex_clicked(CpWhatIfBar *self, guint vertex, CpGraphView *view)
{
  cp_item_editor_edit(self->editor, (CpItem){side_of(self, view), FALSE, vertex}, view);
}

static void
on_edge_clicked(CpWhatIfBar *self, guint edge, CpGraphView *view)
{
  cp_item_editor_edit(self->editor, (CpItem){side_of(self, view), TRUE, edge}, view);
}

static void
on_vertices_linked(CpWhatIfBar *self, guint from, guint to, CpGraphView *view)
{
  cp_what_if_add_edge(self->session, side_of(self, view), from, to);
}

static void
on_item_found(CpWhatIfBar *self, const CpItem *item)
{
  cp_item_editor_edit(self->editor, *item, get_view(self, item->side));
}

void
cp_what_if_bar_ask_for_names(CpWhatIfBar *self)
{
  gtk_menu_button_popup(self->naming_button);
}

/* Counting those of the vertices first; NULL past the last. */
static CpAttributeUse *
get_use(const GArray *of_vertices, const GArray *of_edges, guint index)
{
  if (index < of_vertices->len)
    return &g_array_index(of_vertices, CpAttributeUse, index);
  index -= of_vertices->len;
  return index < of_edges->len ? &g_array_index(of_edges, CpAttributeUse, index) : NULL;
}

/* A slider is logarithmic, and its left end is zero. */
static double
read_slider(GtkRange *slider, double unit)
{
  double position = gtk_range_get_value(slider);
  double value = unit * pow(10, position);
  double second_digit = pow(10, floor(log10(value)) - 1);

  return position > gtk_adjustment_get_lower(gtk_range_get_adjustment(slider))
             ? round(value / second_digit) * second_digit
             : 0;
}

static void
show_slider(CpWhatIfBar *self, GtkRange *slider, GtkLabel *label, double value, double unit)
{
  self->is_showing = TRUE;
  if (value != read_slider(slider, unit))
    gtk_range_set_value(slider, isnan(value) ? 0 : log10(fmax(value / unit, G_MINDOUBLE)));
  self->is_showing = FALSE;
  if (isnan(value))
    gtk_label_set_text(label, _("Auto"));
  else
    cp_label_printf(label, "%.3g", value);
}

/* The slider spans a hundredth to a hundred times the ρ that it finds, or that the solver chose. */
static void
show_rho(CpWhatIfBar *self)
{
  if (self->is_showing || !self->session)
    return;

  const CpOptions *options = cp_session_get_options(self->session);
  const CpResult *result = cp_session_get_latest_result(self->session);
  guint index = gtk_drop_down_get_selected(self->attribute);
  const CpAttributeUse *use = get_use(options->vertex_attributes, options->edge_attributes, index);
  const CpAttributeUse *used =
      result ? get_use(result->vertex_attributes, result->edge_attributes, index) : NULL;

  if (!use)
    return;
  if (isnan(use->rho))
    self->rho_unit = used && used->rho > 0 ? used->rho : 1;
  else if (use->rho > 0 && self->dragged != self->rho && fabs(log10(use->rho / self->rho_unit)) > 2)
    self->rho_unit = use->rho;
  show_slider(self, self->rho, self->rho_value, use->rho, self->rho_unit);
}

static void
show_options(CpWhatIfBar *self)
{
  const CpOptions *options = cp_session_get_options(self->session);
  guint n_listed = g_list_model_get_n_items(G_LIST_MODEL(self->attribute_names));
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  gboolean is_same = TRUE;
  const CpAttributeUse *use;

  while ((use = get_use(options->vertex_attributes, options->edge_attributes, names->len))) {
    is_same &= !g_strcmp0(use->name, gtk_string_list_get_string(self->attribute_names, names->len));
    g_ptr_array_add(names, use->name);
  }
  self->is_showing = TRUE;
  if (!is_same || names->len != n_listed)
    gtk_string_list_splice(self->attribute_names, 0, n_listed, (const char **)names->pdata);
  gtk_widget_set_visible(self->rho_box, options->use_attributes && names->len > 0);
  show_slider(self, self->noise, self->noise_value, options->noise, 1);
  show_rho(self);
}

static void
tune(CpWhatIfBar *self, GtkRange *slider, const CpOptions *options)
{
  gint64 now = g_get_monotonic_time();

  cp_what_if_tune(self->session, options,
                  self->dragged == slider && now - self->dragged_at < DRAG_PAUSE);
  self->dragged = slider;
  self->dragged_at = now;
}

static void
on_noise_dragged(CpWhatIfBar *self)
{
  if (self->is_showing)
    return;

  g_autoptr(CpOptions) options = cp_options_copy(cp_session_get_options(self->session));
  options->noise = read_slider(self->noise, 1);
  tune(self, self->noise, options);
}

static void
on_rho_dragged(CpWhatIfBar *self)
{
  if (self->is_showing)
    return;

  g_autoptr(CpOptions) options = cp_options_copy(cp_session_get_options(self->session));
  get_use(options->vertex_attributes, options->edge_attributes,
          gtk_drop_down_get_selected(self->attribute))
      ->rho = read_slider(self->rho, self->rho_unit);
  tune(self, self->rho, options);
}

static void
on_history_changed(CpWhatIfBar *self)
{
  self->dragged = NULL;
}

static void
on_visible_changed(CpWhatIfBar *self)
{
  gboolean editing = gtk_widget_get_visible(GTK_WIDGET(self));

  cp_pair_view_set_editing(self->pair_view, editing);
  if (editing) {
    cp_selection_clear(cp_session_get_selection(self->session));
    cp_timeline_skip_to_end(cp_session_get_timeline(self->session));
  } else {
    gtk_popover_popdown(GTK_POPOVER(self->editor));
  }
}

void
cp_what_if_bar_attach(CpWhatIfBar *self, CpSession *session, CpPairView *pair_view)
{
  self->session = session;
  self->pair_view = pair_view;
  self->editor = cp_item_editor_new(session);
  gtk_box_append(GTK_BOX(pair_view), GTK_WIDGET(self->editor));
  cp_naming_popover_attach(self->naming, session);
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    cp_signal_follow(get_view(self, side), "space-clicked", on_space_clicked, self);
    cp_signal_follow(get_view(self, side), "vertex-clicked", on_vertex_clicked, self);
    cp_signal_follow(get_view(self, side), "edge-clicked", on_edge_clicked, self);
    cp_signal_follow(get_view(self, side), "vertices-linked", on_vertices_linked, self);
  }
  cp_signal_follow(session, "review-changed", show_options, self);
  cp_signal_follow(cp_session_get_history(session), "changed", on_history_changed, self);
  g_signal_connect(self, "notify::visible", G_CALLBACK(on_visible_changed), NULL);
  show_options(self);
}

static void
cp_what_if_bar_class_init(CpWhatIfBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  g_type_ensure(CP_TYPE_NAMING_POPOVER);
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("what-if-bar"));

  gtk_widget_class_bind_template_child(widget_class, CpWhatIfBar, noise);
  gtk_widget_class_bind_template_child(widget_class, CpWhatIfBar, menu_button);
  gtk_widget_class_bind_template_child(widget_class, CpWhatIfBar, noise_value);
  gtk_widget_class_bind_template_child(widget_class, CpWhatIfBar, rho_box);
  gtk_widget_class_bind_template_child(widget_class, CpWhatIfBar, attribute);
  gtk_widget_class_bind_template_child(widget_class, CpWhatIfBar, attribute_names);
  gtk_widget_class_bind_template_child(widget_class, CpWhatIfBar, rho);
  gtk_widget_class_bind_template_child(widget_class, CpWhatIfBar, rho_value);
  gtk_widget_class_bind_template_child(widget_class, CpWhatIfBar, naming_button);
  gtk_widget_class_bind_template_child(widget_class, CpWhatIfBar, naming);
  gtk_widget_class_bind_template_callback(widget_class, on_item_found);
  gtk_widget_class_bind_template_callback(widget_class, on_noise_dragged);
  gtk_widget_class_bind_template_callback(widget_class, on_rho_dragged);
  gtk_widget_class_bind_template_callback(widget_class, show_rho);
}

static void
cp_what_if_bar_init(CpWhatIfBar *self)
{
  self->rho_unit = 1;
  gtk_widget_init_template(GTK_WIDGET(self));
  cp_menu_attach(self->menu_button, "what-if");
}
