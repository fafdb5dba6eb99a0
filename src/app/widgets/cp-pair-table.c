#include "cp-pair-table.h"

#include "cp-pair-cells.h"
#include "cp-signal.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>

#define PAGE_ROWS 10

typedef struct {
  CpPairTable *table;
  CpPairOrder order;
  GtkColumnViewColumn *shown;
} Column;

struct _CpPairTable {
  GtkBox parent_instance;
  CpSession *session;
  CpPairList *list;
  GtkSingleSelection *selection;
  GHashTable *cells; /* each bound GtkListItem's Column */
  Column columns[CP_N_PAIR_ORDERS];
  CpPairOrder sorted_by;
  gboolean descending;
  gboolean is_following; /* the rows' selection is not changing by the user's hand */
  guint last_row;        /* where the selection was when its row left the list */
  guint scroll_tick;

  GtkEditable *search;
  GtkDropDown *filter; /* in the order of CpPairFilter */
  GtkLabel *progress;
  GtkWidget *solve_button;
  GtkWidget *scroller; /* holds the focus, since rows come and go */
  GtkColumnView *view;
  GtkWidget *empty;
};

G_DEFINE_FINAL_TYPE(CpPairTable, cp_pair_table, GTK_TYPE_BOX)

static guint
count_rows(CpPairTable *self)
{
  return g_list_model_get_n_items(G_LIST_MODEL(self->list));
}

static void
show_cell(gpointer list_item, gpointer data, gpointer unused)
{
  const Column *column = data;
  CpPair pair;

  if (cp_pair_list_get_pair(column->table->list, gtk_list_item_get_item(list_item), &pair))
    cp_pair_cell_show(gtk_list_item_get_child(list_item), column->order, column->table->session,
                      &pair);
}

static void
on_setup(const Column *column, GtkListItem *list_item)
{
  gtk_list_item_set_child(list_item, cp_pair_cell_new(column->order));
}

static void
on_bind(Column *column, GtkListItem *list_item)
{
  g_hash_table_insert(column->table->cells, list_item, column);
  show_cell(list_item, column, NULL);
}

static void
on_unbind(const Column *column, GtkListItem *list_item)
{
  g_hash_table_remove(column->table->cells, list_item);
}

/* Waits until the rows have a height. */
static gboolean
scroll_to_selected(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  CpPairTable *self = CP_PAIR_TABLE(widget);
  GtkWidget *rows = gtk_widget_get_last_child(GTK_WIDGET(self->view));
  guint row = gtk_single_selection_get_selected(self->selection);

  if (gtk_widget_get_height(rows) == 0)
    return G_SOURCE_CONTINUE;
  if (row != CP_NONE)
    gtk_widget_activate_action(rows, "list.scroll-to-item", "u", row);
  self->scroll_tick = 0;
  return G_SOURCE_REMOVE;
}

static void
follow_selection(CpPairTable *self)
{
  guint pair[CP_N_SIDES];

  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  cp_selection_get_in(cp_session_get_selection(self->session), CP_FOCUS_SELECTED,
                      cp_session_get_checked(self->session), pair);

  guint row = cp_pair_list_find(self->list, pair[CP_SIDE_A], pair[CP_SIDE_B]);
  self->is_following = TRUE;
  gtk_single_selection_set_selected(self->selection, row);
  self->is_following = FALSE;
  if (row == CP_NONE)
    return;
  self->last_row = row;
  if (!self->scroll_tick)
    self->scroll_tick =
        gtk_widget_add_tick_callback(GTK_WIDGET(self), scroll_to_selected, NULL, NULL);
}

static void
select_row(CpPairTable *self, guint row)
{
  g_autoptr(GObject) item = g_list_model_get_item(G_LIST_MODEL(self->list), row);
  CpPair pair;

  if (cp_pair_list_get_pair(self->list, item, &pair))
    cp_selection_set(cp_session_get_selection(self->session), CP_FOCUS_SELECTED, pair.a,
                     pair.a == CP_NONE ? pair.b : CP_NONE);
}

static void
on_row_selected(CpPairTable *self)
{
  if (!self->is_following)
    select_row(self, gtk_single_selection_get_selected(self->selection));
}

void
cp_pair_table_step(CpPairTable *self, int steps)
{
  guint row = gtk_single_selection_get_selected(self->selection);
  gint64 target = (row != CP_NONE ? (gint64)row : (gint64)self->last_row - (steps > 0)) + steps;

  if (count_rows(self) > 0)
    select_row(self, CLAMP(target, 0, count_rows(self) - 1));
}

static void
show_progress(CpPairTable *self)
{
  const CpMatching *checked = cp_session_get_checked(self->session);
  guint n_checked = 0;

  for (guint u = 0; checked && u < checked->n_a; u++)
    n_checked += cp_session_get_review(self->session)->ruled[CP_SIDE_A][u] != CP_UNKNOWN;
  if (cp_selection_get_group(cp_session_get_selection(self->session), NULL))
    gtk_label_set_text(self->progress, _("Only the selected group"));
  else
    cp_label_printf(self->progress, _("%'u of %'u checked"), n_checked, checked ? checked->n_a : 0);
  gtk_widget_set_visible(self->empty, checked && count_rows(self) == 0);
  cp_widget_set_style(self->solve_button, "suggested-action",
                      cp_session_needs_solving(self->session));
}

static void
begin_changing_rows(CpPairTable *self)
{
  self->is_following = TRUE;
  if (gtk_widget_get_focus_child(self->scroller))
    cp_pair_table_focus_rows(self);
}

static void
end_changing_rows(CpPairTable *self, gboolean from_top)
{
  self->is_following = FALSE;
  g_hash_table_foreach(self->cells, show_cell, NULL);
  show_progress(self);
  if (from_top) {
    self->last_row = 0;
    select_row(self, 0);
  }
  follow_selection(self);
}

/* A new result starts the proofreader at the top again. */
static void
refresh(CpPairTable *self)
{
  if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
    return;
  begin_changing_rows(self);
  end_changing_rows(self, cp_pair_list_update(self->list));
}

static void
on_map(CpPairTable *self)
{
  guint pair[CP_N_SIDES];

  begin_changing_rows(self);
  cp_pair_list_update(self->list);
  end_changing_rows(self, !cp_session_get_focus(self->session, CP_FOCUS_SELECTED, pair));
}

static void
on_filter_changed(CpPairTable *self)
{
  begin_changing_rows(self);
  cp_pair_list_filter(self->list, gtk_drop_down_get_selected(self->filter),
                      gtk_editable_get_text(self->search));
  self->last_row = 0;
  end_changing_rows(self, FALSE);
}

static void
on_search_activated(CpPairTable *self)
{
  on_filter_changed(self);
  select_row(self, 0);
  cp_pair_table_focus_rows(self);
}

static void
on_search_stopped(CpPairTable *self)
{
  gtk_editable_set_text(self->search, "");
  cp_pair_table_focus_rows(self);
}

static int
tell_column(gconstpointer first, gconstpointer second, gpointer data)
{
  const Column *column = data;

  column->table->sorted_by = column->order;
  return GTK_ORDERING_SMALLER;
}

/* GTK 4.8 does not say which column sorts, so one comparison is made to find that out. */
static void
on_sorter_changed(CpPairTable *self)
{
  GtkOrdering ordering =
      gtk_sorter_compare(gtk_column_view_get_sorter(self->view), self->list, self->selection);

  self->descending = ordering == GTK_ORDERING_LARGER;
  begin_changing_rows(self);
  cp_pair_list_sort(self->list, self->sorted_by, self->descending);
  end_changing_rows(self, TRUE);
}

static GtkColumnViewColumn *
add_column(CpPairTable *self, CpPairOrder order, const char *title)
{
  Column *column = &self->columns[order];
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_autoptr(GtkSorter) sorter = GTK_SORTER(gtk_custom_sorter_new(tell_column, column, NULL));
  g_autoptr(GtkColumnViewColumn) shown = gtk_column_view_column_new(title, factory);

  *column = (Column){self, order, shown};
  g_signal_connect_swapped(factory, "setup", G_CALLBACK(on_setup), column);
  g_signal_connect_swapped(factory, "bind", G_CALLBACK(on_bind), column);
  g_signal_connect_swapped(factory, "unbind", G_CALLBACK(on_unbind), column);
  g_object_set(shown, "sorter", sorter, "resizable", TRUE, "expand",
               order != CP_BY_CONFIDENCE && order != CP_BY_STATUS, NULL);
  gtk_column_view_append_column(self->view, shown);
  return shown;
}

void
cp_pair_table_sort(CpPairTable *self, gboolean reverses)
{
  static const CpPairOrder next[] = {[CP_BY_NAME_A] = CP_BY_NAME_B,
                                     [CP_BY_NAME_B] = CP_BY_CONFIDENCE,
                                     [CP_BY_CONFIDENCE] = CP_BY_STATUS,
                                     [CP_BY_STATUS] = CP_BY_NOTE,
                                     [CP_BY_NOTE] = CP_BY_NAME_A};
  CpPairOrder order = reverses ? self->sorted_by : next[self->sorted_by];
  GtkSortType way = reverses && !self->descending ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING;

  gtk_column_view_sort_by_column(self->view, NULL, way); /* or the old heading keeps its arrow */
  gtk_column_view_sort_by_column(self->view, self->columns[order].shown, way);
}

void
cp_pair_table_focus_rows(CpPairTable *self)
{
  gtk_widget_grab_focus(self->scroller);
}

void
cp_pair_table_focus_search(CpPairTable *self)
{
  gtk_widget_grab_focus(GTK_WIDGET(self->search));
}

void
cp_pair_table_attach(CpPairTable *self, CpSession *session)
{
  self->session = session;
  self->list = cp_pair_list_new(session);
  self->selection = g_object_new(GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "can-unselect",
                                 TRUE, "model", self->list, NULL);
  gtk_column_view_set_model(self->view, GTK_SELECTION_MODEL(self->selection));
  add_column(self, CP_BY_NAME_A, "A");
  add_column(self, CP_BY_NAME_B, "B");
  gtk_column_view_sort_by_column(self->view, add_column(self, CP_BY_CONFIDENCE, _("Confidence")),
                                 GTK_SORT_ASCENDING);
  add_column(self, CP_BY_STATUS, _("Status"));
  add_column(self, CP_BY_NOTE, _("Note"));

  cp_signal_follow(gtk_column_view_get_sorter(self->view), "changed", on_sorter_changed, self);
  cp_signal_follow(self->selection, "notify::selected", on_row_selected, self);
  cp_signal_follow(self->filter, "notify::selected", on_filter_changed, self);
  cp_signal_follow(session, "review-changed", refresh, self);
  cp_signal_follow(cp_session_get_selection(session), "changed::group", refresh, self);
  cp_signal_follow(cp_session_get_selection(session), "changed::selected", follow_selection, self);
  g_signal_connect_after(self, "map", G_CALLBACK(on_map), NULL);
}

static void
cp_pair_table_dispose(GObject *object)
{
  CpPairTable *self = CP_PAIR_TABLE(object);

  if (self->list)
    g_signal_handlers_disconnect_by_data(gtk_column_view_get_sorter(self->view), self);
  self->is_following = TRUE;
  G_OBJECT_CLASS(cp_pair_table_parent_class)->dispose(object);
  g_clear_object(&self->selection);
  g_clear_object(&self->list);
}

static void
cp_pair_table_finalize(GObject *object)
{
  g_hash_table_unref(CP_PAIR_TABLE(object)->cells);
  G_OBJECT_CLASS(cp_pair_table_parent_class)->finalize(object);
}

static void
cp_pair_table_class_init(CpPairTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = cp_pair_table_dispose;
  G_OBJECT_CLASS(klass)->finalize = cp_pair_table_finalize;
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("pair-table"));
  gtk_widget_class_bind_template_child(widget_class, CpPairTable, search);
  gtk_widget_class_bind_template_child(widget_class, CpPairTable, filter);
  gtk_widget_class_bind_template_child(widget_class, CpPairTable, progress);
  gtk_widget_class_bind_template_child(widget_class, CpPairTable, solve_button);
  gtk_widget_class_bind_template_child(widget_class, CpPairTable, view);
  gtk_widget_class_bind_template_child(widget_class, CpPairTable, scroller);
  gtk_widget_class_bind_template_child(widget_class, CpPairTable, empty);
  gtk_widget_class_bind_template_callback(widget_class, on_filter_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_search_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_search_stopped);
}

/* The list's own keys would go by the row with the focus, not the one that is selected. */
static void
add_keys(CpPairTable *self)
{
  static const int keys[][2] = {
      {GDK_KEY_Up, -1},
      {GDK_KEY_Down, 1},
      {GDK_KEY_Page_Up, -PAGE_ROWS},
      {GDK_KEY_Page_Down, PAGE_ROWS},
      {GDK_KEY_Home, G_MININT},
      {GDK_KEY_End, G_MAXINT},
  };
  GtkEventController *controller = gtk_shortcut_controller_new();

  for (guint i = 0; i < G_N_ELEMENTS(keys); i++)
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(controller),
        gtk_shortcut_new_with_arguments(gtk_keyval_trigger_new(keys[i][0], 0),
                                        gtk_named_action_new("win.next-pair"), "i", keys[i][1]));
  gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller(self->scroller, controller);
}

static void
cp_pair_table_init(CpPairTable *self)
{
  self->cells = g_hash_table_new(NULL, NULL);
  gtk_widget_init_template(GTK_WIDGET(self));
  add_keys(self);
}
