#include "cp-item-editor.h"

#include "cp-signal.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

/* Each row of the grid has a name and a value. The last row's name is typed in. */
enum {
  COLUMN_NAME,
  COLUMN_VALUE,
};

struct _CpItemEditor {
  GtkPopover parent_instance;
  CpSession *session;
  CpItem item;
  gboolean is_editing;
  GPtrArray *texts; /* each row's value as it was shown */

  GtkLabel *title;
  GtkGrid *grid;
  GtkLabel *problem;
  GtkWidget *loop;
};

G_DEFINE_FINAL_TYPE(CpItemEditor, cp_item_editor, GTK_TYPE_POPOVER)

static char *
dup_cell(CpItemEditor *self, int column, guint row)
{
  GtkWidget *cell = gtk_grid_get_child_at(self->grid, column, (int)row);

  return GTK_IS_LABEL(cell) ? g_strdup(gtk_label_get_text(GTK_LABEL(cell)))
                            : g_strstrip(g_strdup(gtk_editable_get_text(GTK_EDITABLE(cell))));
}

/* Returns what is wrong, or NULL. */
static char *
store(CpItemEditor *self)
{
  g_autoptr(GPtrArray) strings = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(CpItemValue));
  g_autoptr(GError) error = NULL;

  for (guint row = 0; row < self->texts->len; row++) {
    CpItemValue value = {dup_cell(self, COLUMN_NAME, row), dup_cell(self, COLUMN_VALUE, row)};

    g_ptr_array_add(strings, (char *)value.name);
    g_ptr_array_add(strings, (char *)value.text);
    if (*value.text && !*value.name)
      return g_strdup(_("The new attribute needs a name"));
    if (!g_str_equal(value.text, self->texts->pdata[row]))
      g_array_append_val(values, value);
  }
  if (values->len == 0 || cp_what_if_set_values(self->session, self->item,
                                                (CpItemValue *)values->data, values->len, &error))
    return NULL;
  return g_strdup(error->message);
}

/* Closes, and stores nothing. */
static void
dismiss(CpItemEditor *self)
{
  self->is_editing = FALSE;
  gtk_popover_popdown(GTK_POPOVER(self));
}

static void
on_apply(CpItemEditor *self)
{
  g_autofree char *problem = store(self);

  gtk_label_set_text(self->problem, problem ? problem : "");
  gtk_widget_set_visible(GTK_WIDGET(self->problem), problem != NULL);
  if (!problem)
    dismiss(self);
}

/* A click elsewhere keeps what was typed, if it is valid. */
static void
on_closed(CpItemEditor *self)
{
  gboolean was_editing = self->is_editing;

  self->is_editing = FALSE;
  if (was_editing)
    g_free(store(self));
}

static gboolean
on_escape(GtkWidget *widget, GVariant *arguments, gpointer data)
{
  dismiss(CP_ITEM_EDITOR(widget));
  return TRUE;
}

static void
on_delete(CpItemEditor *self)
{
  dismiss(self);
  cp_what_if_delete(self->session, self->item);
}

static void
on_loop(CpItemEditor *self)
{
  on_apply(self);
  if (!self->is_editing)
    cp_what_if_add_edge(self->session, self->item.side, self->item.index, self->item.index);
}

static GtkWidget *
new_entry(CpItemEditor *self, const char *text, const char *placeholder, const char *purpose)
{
  GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", text, "placeholder-text", placeholder,
                                  "width-chars", 12, "max-width-chars", 12, NULL);

  cp_widget_set_name(entry, purpose);
  cp_signal_follow(entry, "activate", on_apply, self);
  return entry;
}

/* Takes the text, which may be NULL. Without a name, the row asks for one. */
static void
add_row(CpItemEditor *self, const char *name, char *text)
{
  int row = (int)self->texts->len;

  g_ptr_array_add(self->texts, text ? g_strstrip(text) : g_strdup(""));
  gtk_grid_attach(self->grid,
                  name ? g_object_new(GTK_TYPE_LABEL, "label", name, "xalign", 1.0, "ellipsize",
                                      PANGO_ELLIPSIZE_END, "max-width-chars", 12, NULL)
                       : new_entry(self, "", _("New attribute"), _("New attribute")),
                  COLUMN_NAME, row, 1, 1);
  gtk_grid_attach(self->grid,
                  new_entry(self, self->texts->pdata[row], _("No value"), name ? name : _("Value")),
                  COLUMN_VALUE, row, 1, 1);
}

/* Its graph's attributes, then those that only the other graph has. */
static void
list_attributes(CpItemEditor *self)
{
  const GPtrArray *lists[CP_N_SIDES];

  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    const CpGraph *graph = cp_session_get_graph(self->session, side);

    lists[side != self->item.side] =
        self->item.is_edge ? graph->edge_attributes : graph->vertex_attributes;
  }
  cp_facts_clear(self->grid);
  g_ptr_array_set_size(self->texts, 0);
  for (guint k = 0; k < lists[0]->len; k++)
    add_row(self, ((CpAttribute *)lists[0]->pdata[k])->name,
            cp_attribute_dup_text(lists[0]->pdata[k], self->item.index));
  for (guint k = 0; k < lists[1]->len; k++)
    if (!cp_attribute_find(lists[0], ((CpAttribute *)lists[1]->pdata[k])->name))
      add_row(self, ((CpAttribute *)lists[1]->pdata[k])->name, NULL);
  add_row(self, NULL, NULL);
}

/* At the middle between two vertices, or as near as the view shows. */
static void
point_at(CpItemEditor *self, CpGraphView *view, CpEdge ends)
{
  CpPoint from = {0};
  CpPoint to = {0};
  CpPoint at = {0};

  cp_graph_view_locate(view, ends.source, &from);
  cp_graph_view_locate(view, ends.target, &to);
  gtk_widget_translate_coordinates(
      GTK_WIDGET(view), gtk_widget_get_parent(GTK_WIDGET(self)),
      fmax(0, fmin((from.x + to.x) / 2, gtk_widget_get_width(GTK_WIDGET(view)))),
      fmax(0, fmin((from.y + to.y) / 2, gtk_widget_get_height(GTK_WIDGET(view)))), &at.x, &at.y);
  gtk_popover_set_pointing_to(GTK_POPOVER(self), &(GdkRectangle){(int)at.x, (int)at.y - 6, 1, 12});
}

void
cp_item_editor_edit(CpItemEditor *self, CpItem item, CpGraphView *view)
{
  const CpGraph *graph = cp_session_get_graph(self->session, item.side);
  CpEdge ends = item.is_edge ? graph->edges[item.index] : (CpEdge){item.index, item.index};

  self->item = item;
  self->is_editing = TRUE;
  if (item.is_edge)
    cp_label_printf(self->title, graph->directed ? _("Edge %s → %s") : _("Edge %s – %s"),
                    graph->labels[ends.source], graph->labels[ends.target]);
  else
    cp_label_printf(self->title, _("Vertex %s"), graph->labels[item.index]);
  list_attributes(self);
  gtk_widget_set_visible(GTK_WIDGET(self->problem), FALSE);
  gtk_widget_set_visible(
      self->loop, !item.is_edge && cp_graph_find_edge(graph, item.index, item.index) == CP_NONE);
  point_at(self, view, ends);
  gtk_popover_popup(GTK_POPOVER(self));
}

CpItemEditor *
cp_item_editor_new(CpSession *session)
{
  CpItemEditor *self = g_object_new(CP_TYPE_ITEM_EDITOR, NULL);

  self->session = session;
  cp_signal_follow(session, "inputs-changed", dismiss, self);
  return self;
}

static void
cp_item_editor_finalize(GObject *object)
{
  g_ptr_array_unref(CP_ITEM_EDITOR(object)->texts);
  G_OBJECT_CLASS(cp_item_editor_parent_class)->finalize(object);
}

static void
cp_item_editor_class_init(CpItemEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = cp_item_editor_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("item-editor"));
  gtk_widget_class_bind_template_child(widget_class, CpItemEditor, title);
  gtk_widget_class_bind_template_child(widget_class, CpItemEditor, grid);
  gtk_widget_class_bind_template_child(widget_class, CpItemEditor, problem);
  gtk_widget_class_bind_template_child(widget_class, CpItemEditor, loop);
  gtk_widget_class_bind_template_callback(widget_class, on_loop);
  gtk_widget_class_bind_template_callback(widget_class, on_apply);
  gtk_widget_class_bind_template_callback(widget_class, on_closed);
  gtk_widget_class_bind_template_callback(widget_class, on_delete);
}

static void
cp_item_editor_init(CpItemEditor *self)
{
  GtkEventController *keys = gtk_shortcut_controller_new();

  self->texts = g_ptr_array_new_with_free_func(g_free);
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_shortcut_controller_add_shortcut(
      GTK_SHORTCUT_CONTROLLER(keys),
      gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                       gtk_callback_action_new(on_escape, NULL, NULL)));
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller(GTK_WIDGET(self), keys);
}
