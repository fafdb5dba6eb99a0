/* The window without a pointer, or without sight of it. */
#include "cp-graph-pane.h"
#include "cp-heatmap-view.h"
#include "cp-item-editor.h"
#include "cp-naming-popover.h"
#include "harness.h"

#include <math.h>

static gboolean
shows_text(GtkWidget *widget)
{
  g_autoptr(GPtrArray) labels = harness_find_all(widget, GTK_TYPE_LABEL);

  for (guint i = 0; i < labels->len; i++)
    if (*gtk_label_get_text(labels->pdata[i]) &&
        gtk_widget_get_native(labels->pdata[i]) == gtk_widget_get_native(widget))
      return TRUE;
  return FALSE;
}

static gboolean
is_button(GtkWidget *widget)
{
  return GTK_IS_BUTTON(widget) || GTK_IS_MENU_BUTTON(widget) || GTK_IS_CHECK_BUTTON(widget);
}

static gboolean
is_control(GtkWidget *widget)
{
  return is_button(widget) || GTK_IS_SWITCH(widget) || GTK_IS_DROP_DOWN(widget) ||
         GTK_IS_SCALE(widget) || GTK_IS_EDITABLE(widget) || GTK_IS_COLUMN_VIEW(widget) ||
         GTK_IS_PROGRESS_BAR(widget) || GTK_IS_LEVEL_BAR(widget) || CP_IS_CANVAS(widget);
}

/* GTK 4.8 makes no name of a tooltip or of a widget's content. */
static gboolean
has_name(GtkWidget *widget)
{
  GtkAccessible *accessible = GTK_ACCESSIBLE(widget);

  return gtk_test_accessible_has_property(accessible, GTK_ACCESSIBLE_PROPERTY_LABEL) ||
         gtk_test_accessible_has_relation(accessible, GTK_ACCESSIBLE_RELATION_LABELLED_BY) ||
         (ADW_IS_ENTRY_ROW(widget) && shows_text(widget));
}

static void
report(GtkWidget *widget, const char *lacking)
{
  g_autoptr(GString) path = g_string_new(NULL);

  for (; widget; widget = gtk_widget_get_parent(widget)) {
    const char *id = gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget));

    g_string_append_printf(path, " %s#%s", G_OBJECT_TYPE_NAME(widget), id ? id : "");
  }
  g_test_message("No %s:%s", lacking, path->str);
  g_test_fail();
}

/* Hidden controls count too; the parts that GTK and libadwaita make for themselves do not. Returns
 * the number of controls. */
static guint
check_names(GtkWidget *widget)
{
  guint n_controls = is_control(widget);

  if (GTK_IS_WINDOW_CONTROLS(widget) || GTK_IS_POPOVER_MENU(widget) || ADW_IS_COMBO_ROW(widget) ||
      g_str_equal(G_OBJECT_TYPE_NAME(widget), "AdwBackButton") ||
      (GTK_IS_SWITCH(widget) && !gtk_widget_get_visible(widget)))
    return 0;
  if (is_control(widget) && !has_name(widget))
    report(widget, "name");
  /* Later versions of GTK pass a menu button's name on by themselves. */
  if (GTK_IS_MENU_BUTTON(widget) && gtk_get_minor_version() <= 10 &&
      !has_name(gtk_widget_get_first_child(widget)))
    report(widget, "name on the part that takes the focus");
  if (is_button(widget) && !shows_text(widget) && !gtk_widget_get_tooltip_text(widget))
    report(widget, "tooltip");
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    if (!is_control(widget) || (GTK_IS_MENU_BUTTON(widget) && GTK_IS_POPOVER(child)))
      n_controls += check_names(child);
  return n_controls;
}

static void
test_names(void)
{
  static const char *const dialogs[] = {"generate", "sweep", "read-as(uint32 0)"};
  CpWindow *window = harness_new_window();
  const char *path = harness_write("a.csv", "source,target,weight\na,b,1\nb,c,2\n");

  harness_open(window, path, path);
  harness_finish(window);
  harness_activate(window, "proofread");
  harness_activate(window, "explain");
  for (guint i = 0; i < G_N_ELEMENTS(dialogs); i++)
    harness_activate(window, dialogs[i]);
  cp_window_open_paths(window, (const char *[]){path, path, path, NULL}, CP_N_SIDES);
  harness_settle(window);

  GPtrArray *windows = harness_list_windows(GTK_TYPE_WINDOW);
  g_assert_cmpuint(windows->len, ==, 2 + G_N_ELEMENTS(dialogs));
  for (guint i = 0; i < windows->len; i++)
    g_assert_cmpuint(check_names(windows->pdata[i]), >, 3);
  gtk_window_destroy(windows->pdata[windows->len - 1]);
  g_ptr_array_unref(windows);
  harness_close_window(window);
}

static void
press(CpWindow *window, gpointer canvas, guint key, GdkModifierType modifiers, guint times)
{
  for (guint i = 0; i < times; i++)
    harness_press(canvas, key, modifiers);
  harness_settle(window);
}

static void
test_explain_a_cell(void)
{
  CpWindow *window = harness_new_window();
  gpointer heatmap = harness_find(window, CP_TYPE_HEATMAP_VIEW, 0);
  guint pair[CP_N_SIDES];

  harness_activate(window, "open-example::friends");
  harness_finish(window);
  gtk_drop_down_set_selected(harness_find_id(window, "order"), 1);
  harness_settle(window);

  /* It stops at the corner, and then goes a cell at a time. */
  press(window, heatmap, GDK_KEY_Up, GDK_SHIFT_MASK, 20);
  press(window, heatmap, GDK_KEY_Left, 0, 20);
  press(window, heatmap, GDK_KEY_Down, 0, 2);
  press(window, heatmap, GDK_KEY_Right, 0, 5);
  press(window, heatmap, GDK_KEY_Return, 0, 1);
  cp_session_get_focus(cp_window_get_session(window), CP_FOCUS_SELECTED, pair);
  g_assert_cmpuint(pair[CP_SIDE_A], ==, 2);
  g_assert_cmpuint(pair[CP_SIDE_B], ==, 5);
  g_assert_true(harness_shows(harness_find_id(window, "explanation_bar"), "↔"));

  /* Zoomed in, it brings the far cells into view. */
  press(window, heatmap, GDK_KEY_plus, 0, 3);
  press(window, heatmap, GDK_KEY_Right, 0, 20);
  press(window, heatmap, GDK_KEY_Return, 0, 1);
  cp_session_get_focus(cp_window_get_session(window), CP_FOCUS_SELECTED, pair);
  g_assert_cmpuint(pair[CP_SIDE_A], ==, 2);
  g_assert_cmpuint(pair[CP_SIDE_B], ==, 13);
  harness_close_window(window);
}

static const CpGraph *
graph_a(CpWindow *window)
{
  return cp_session_get_graph(cp_window_get_session(window), CP_SIDE_A);
}

static void
test_draw_with_crosshair(void)
{
  CpWindow *window = harness_new_window();
  gpointer view = cp_graph_pane_get_view(harness_find(window, CP_TYPE_GRAPH_PANE, CP_SIDE_A));

  harness_activate(window, "draw::directed");
  harness_settle(window);
  press(window, view, GDK_KEY_Return, 0, 2);
  press(window, view, GDK_KEY_Right, 0, 8);
  press(window, view, GDK_KEY_Return, 0, 1);
  g_assert_cmpuint(graph_a(window)->n_vertices, ==, 2);

  press(window, view, GDK_KEY_Return, GDK_SHIFT_MASK, 1);
  press(window, view, GDK_KEY_Left, 0, 8);
  press(window, view, GDK_KEY_Return, 0, 1);
  g_assert_cmpuint(cp_graph_find_edge(graph_a(window), 1, 0), ==, 0);

  /* Escape lets go. */
  press(window, view, GDK_KEY_Return, GDK_SHIFT_MASK, 1);
  press(window, view, GDK_KEY_Right, 0, 8);
  press(window, view, GDK_KEY_Escape, 0, 1);
  g_assert_cmpuint(graph_a(window)->n_edges, ==, 1);
  harness_close_window(window);
}

static void
click(CpWindow *window, GType popover, const char *id)
{
  g_signal_emit_by_name(harness_find_id(harness_find(window, popover, 0), id), "clicked");
  harness_settle(window);
}

static void
submit_names(CpWindow *window, const char *source, const char *target, const char *button)
{
  gpointer form = harness_find(window, CP_TYPE_NAMING_POPOVER, 0);

  harness_activate(window, "edit-by-name");
  gtk_editable_set_text(harness_find_id(form, "source"), source);
  gtk_editable_set_text(harness_find_id(form, "target"), target);
  click(window, CP_TYPE_NAMING_POPOVER, button);
}

static void
test_edit_by_name(void)
{
  CpWindow *window = harness_new_window();

  harness_activate(window, "draw::undirected");
  submit_names(window, "x", "y", "add");
  submit_names(window, " z ", "z", "add");
  g_assert_cmpuint(graph_a(window)->n_vertices, ==, 3);
  g_assert_cmpuint(cp_graph_find_edge(graph_a(window), 2, 2), ==, 1);
  for (guint u = 0; u < 3; u++) {
    CpPoint here = graph_a(window)->positions[u];
    CpPoint next = graph_a(window)->positions[(u + 1) % 3];

    g_assert_cmpfloat(hypot(here.x - next.x, here.y - next.y), >, 0.3);
  }

  submit_names(window, "y", "x", "add");
  g_assert_true(harness_shows(window, "has that already"));
  submit_names(window, "x", "w", "change");
  g_assert_true(harness_shows(window, "no such edge"));
  submit_names(window, "z", "z", "change");
  click(window, CP_TYPE_ITEM_EDITOR, "delete");
  g_assert_cmpuint(graph_a(window)->n_edges, ==, 1);
  submit_names(window, "y", "", "change");
  click(window, CP_TYPE_ITEM_EDITOR, "loop");
  g_assert_cmpuint(cp_graph_find_edge(graph_a(window), 1, 1), ==, 1);

  for (guint i = 0; i < 3; i++)
    harness_activate(window, "undo");
  g_assert_cmpuint(graph_a(window)->n_vertices, ==, 2);
  harness_close_window(window);
}

static const char *
name_first_row(CpWindow *window)
{
  guint pair[CP_N_SIDES];

  g_assert_true(cp_session_get_focus(cp_window_get_session(window), CP_FOCUS_SELECTED, pair));
  return graph_a(window)->labels[pair[CP_SIDE_A]];
}

static void
test_sort(void)
{
  CpWindow *window = harness_new_window();

  harness_activate(window, "open-example::friends");
  harness_finish(window);
  harness_activate(window, "proofread");
  harness_settle(window);
  for (guint i = 0; i < 3; i++)
    harness_activate(window, "sort-pairs(false)");
  g_assert_cmpstr(name_first_row(window), ==, "Ada");
  harness_activate(window, "sort-pairs(true)");
  g_assert_cmpstr(name_first_row(window), ==, "Nia");
  harness_close_window(window);
}

int
main(int argc, char **argv)
{
  g_setenv("GTK_A11Y", "test", TRUE);
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/access/names", test_names);
  g_test_add_func("/access/explain-a-cell", test_explain_a_cell);
  g_test_add_func("/access/draw-with-crosshair", test_draw_with_crosshair);
  g_test_add_func("/access/edit-by-name", test_edit_by_name);
  g_test_add_func("/access/sort", test_sort);
  return harness_run_tests();
}
