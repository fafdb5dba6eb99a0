#include "monkey.h"

#include "cp-graph-view.h"
#include "harness.h"

gboolean
monkey_chance(double probability)
{
  return g_test_rand_double() < probability;
}

gpointer
monkey_pick(const GPtrArray *array)
{
  return array->len > 0 ? array->pdata[g_test_rand_int_range(0, (int)array->len)] : NULL;
}

static guint
pick_position(gpointer model)
{
  guint n_items = model ? g_list_model_get_n_items(model) : 0;

  return n_items > 0 ? (guint)g_test_rand_int_range(0, (int)n_items) : GTK_INVALID_LIST_POSITION;
}

static CpPoint
pick_point(GtkWidget *widget)
{
  return (CpPoint){g_test_rand_double() * gtk_widget_get_width(widget),
                   g_test_rand_double() * gtk_widget_get_height(widget)};
}

static void
list_items(GMenuModel *menu, GPtrArray *items)
{
  for (int i = 0; i < g_menu_model_get_n_items(menu); i++) {
    g_autoptr(GMenuLinkIter) links = g_menu_model_iterate_item_links(menu, i);
    g_autoptr(GMenuModel) inner = NULL;

    if (g_menu_link_iter_get_next(links, NULL, &inner))
      list_items(inner, items);
    else
      g_ptr_array_add(items, g_menu_item_new_from_model(menu, i));
  }
}

/* No one can click what is scrolled away, and GTK finds no monitor for its popover. */
static gboolean
is_within_window(GtkWidget *widget)
{
  GtkWidget *window = GTK_WIDGET(gtk_widget_get_root(widget));
  graphene_point_t corner;

  return gtk_widget_compute_point(widget, window, &(graphene_point_t){1, 1}, &corner) &&
         gtk_widget_contains(window, corner.x, corner.y);
}

static void
use_menu_button(GtkWidget *widget)
{
  GMenuModel *menu = gtk_menu_button_get_menu_model(GTK_MENU_BUTTON(widget));
  g_autoptr(GPtrArray) items = g_ptr_array_new_with_free_func(g_object_unref);
  g_autofree char *action = NULL;

  if (!menu) {
    if (is_within_window(widget))
      gtk_menu_button_popup(GTK_MENU_BUTTON(widget));
    return;
  }
  list_items(menu, items);

  GMenuItem *item = monkey_pick(items);
  g_autoptr(GVariant) target = g_menu_item_get_attribute_value(item, "target", NULL);
  g_assert_true(g_menu_item_get_attribute(item, "action", "s", &action));
  g_test_message("  %s", action);
  g_assert_true(gtk_widget_activate_action_variant(widget, action, target));
}

static void
use_button(GtkWidget *widget)
{
  const char *action = gtk_actionable_get_action_name(GTK_ACTIONABLE(widget));
  const char *label = gtk_button_get_label(GTK_BUTTON(widget));

  g_test_message("  %s", action ? action : label ? label : "");
  g_signal_emit_by_name(widget, "clicked");
}

static void
toggle(GtkWidget *widget)
{
  gboolean active;

  g_object_get(widget, "active", &active, NULL);
  g_object_set(widget, "active", !active, NULL);
}

static void
use_choice(GtkWidget *widget)
{
  g_autoptr(GListModel) model = NULL;

  g_object_get(widget, "model", &model, NULL);
  if (model && g_list_model_get_n_items(model) > 0)
    g_object_set(widget, "selected", pick_position(model), NULL);
}

static void
use_range(GtkWidget *widget)
{
  GtkAdjustment *limits = gtk_range_get_adjustment(GTK_RANGE(widget));
  double lower = gtk_adjustment_get_lower(limits);

  gtk_range_set_value(GTK_RANGE(widget),
                      lower + g_test_rand_double() * (gtk_adjustment_get_upper(limits) - lower));
}

/* By steps, so that graphs stay small. */
static void
use_spin_button(GtkWidget *widget)
{
  static const GtkSpinType ways[] = {GTK_SPIN_STEP_FORWARD, GTK_SPIN_STEP_BACKWARD,
                                     GTK_SPIN_PAGE_BACKWARD, GTK_SPIN_HOME};

  gtk_spin_button_spin(GTK_SPIN_BUTTON(widget), MONKEY_PICK(ways), 0);
}

static void
use_entry(GtkWidget *widget)
{
  static const char *const texts[] = {"",     "1",      "2",    "v1",    "v2", "a",  "-0,5",
                                      "name", "weight", "<b>&", "1e999", " ",  "É%s"};

  gtk_editable_set_text(GTK_EDITABLE(widget), MONKEY_PICK(texts));
  if (monkey_chance(0.5))
    gtk_widget_activate(harness_find(widget, GTK_TYPE_TEXT, 0));
}

static void
use_table(GtkWidget *widget)
{
  GtkColumnView *view = GTK_COLUMN_VIEW(widget);
  GListModel *columns = gtk_column_view_get_columns(view);
  g_autoptr(GtkColumnViewColumn) column = g_list_model_get_item(columns, pick_position(columns));
  guint row = pick_position(gtk_column_view_get_model(view));

  if (monkey_chance(0.3) && column && gtk_column_view_column_get_sorter(column))
    gtk_column_view_sort_by_column(view, column, g_test_rand_bit());
  else if (row != GTK_INVALID_LIST_POSITION)
    gtk_selection_model_select_item(gtk_column_view_get_model(view), row, TRUE);
}

static void
use_row(GtkWidget *widget)
{
  gtk_widget_activate(widget);
}

static void
scrub(GtkWidget *widget)
{
  harness_drag(widget, pick_point(widget), (CpPoint){g_test_rand_double_range(-300, 300), 0});
}

/* Half of all points are on a vertex, where there is one. */
static CpPoint
aim(GtkWidget *canvas)
{
  CpPoint at = pick_point(canvas);

  for (guint i = monkey_chance(0.5) ? 200 : 0; i > 0 && CP_IS_GRAPH_VIEW(canvas);
       i--, at = pick_point(canvas))
    if (cp_graph_view_pick(CP_GRAPH_VIEW(canvas), at) != CP_NONE)
      break;
  return at;
}

static void
use_canvas(GtkWidget *widget)
{
  static const guint keys[] = {GDK_KEY_Left,   GDK_KEY_Up,     GDK_KEY_Right,
                               GDK_KEY_Down,   GDK_KEY_plus,   GDK_KEY_minus,
                               GDK_KEY_Return, GDK_KEY_Return, GDK_KEY_Escape};
  CpPoint from = aim(widget);
  CpPoint to = aim(widget);
  double across =
      monkey_chance(0.2) ? gtk_widget_get_width(widget) * (g_test_rand_bit() ? 1 : -1) : 0;
  double choice = g_test_rand_double();

  harness_hover(widget, from);
  if (choice < 0.45)
    harness_drag(widget, from, (CpPoint){0, 0});
  else if (choice < 0.7)
    harness_drag(widget, from, (CpPoint){to.x - from.x + across, to.y - from.y});
  else if (choice < 0.85)
    for (int i = g_test_rand_int_range(1, 6); i > 0; i--)
      harness_press(widget, MONKEY_PICK(keys), monkey_chance(0.3) ? GDK_SHIFT_MASK : 0);
}

typedef struct {
  GType (*get_type)(void);
  void (*use)(GtkWidget *widget);
} Control;

/* The first that fits counts. */
static const Control controls[] = {
    {gtk_menu_button_get_type, use_menu_button},
    {gtk_button_get_type, use_button},
    {gtk_check_button_get_type, toggle},
    {gtk_switch_get_type, toggle},
    {gtk_drop_down_get_type, use_choice},
    {adw_combo_row_get_type, use_choice},
    {gtk_range_get_type, use_range},
    {gtk_spin_button_get_type, use_spin_button},
    {gtk_editable_get_type, use_entry},
    {gtk_column_view_get_type, use_table},
    {gtk_list_box_row_get_type, use_row},
    {cp_canvas_get_type, use_canvas},
    {gtk_drawing_area_get_type, scrub},
};

static const Control *
find_control(GtkWidget *widget)
{
  if ((GTK_IS_LIST_BOX_ROW(widget) && !gtk_list_box_row_get_activatable(GTK_LIST_BOX_ROW(widget)) &&
       !GTK_IS_EDITABLE(widget)) ||
      (GTK_IS_DRAWING_AREA(widget) && !harness_find_controller(widget, GTK_TYPE_GESTURE_DRAG)))
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS(controls); i++)
    if (G_TYPE_CHECK_INSTANCE_TYPE(widget, controls[i].get_type()))
      return &controls[i];
  return NULL;
}

/* The parts of a control are not listed, except those of a row. */
static void
list_controls(GtkWidget *parent, GType type, GPtrArray *found)
{
  for (GtkWidget *child = gtk_widget_get_first_child(parent); child;
       child = gtk_widget_get_next_sibling(child)) {
    if (!gtk_widget_get_mapped(child) || !gtk_widget_is_sensitive(child) ||
        GTK_IS_WINDOW_CONTROLS(child) || GTK_IS_SCROLLBAR(child))
      continue;
    if (find_control(child) && G_TYPE_CHECK_INSTANCE_TYPE(child, type))
      g_ptr_array_add(found, child);
    if (!find_control(child) || (GTK_IS_LIST_BOX_ROW(child) && !GTK_IS_EDITABLE(child)))
      list_controls(child, type, found);
  }
}

gboolean
monkey_use_control(GtkWidget *root, GType type)
{
  g_autoptr(GPtrArray) found = g_ptr_array_new();

  list_controls(root, type, found);
  if (found->len == 0)
    return FALSE;

  g_autoptr(GtkWidget) widget = g_object_ref(monkey_pick(found));
  const char *id = gtk_buildable_get_buildable_id(GTK_BUILDABLE(widget));
  g_test_message("%s: %s %s", G_OBJECT_TYPE_NAME(root), G_OBJECT_TYPE_NAME(widget), id ? id : "");
  if (gtk_widget_get_focus_on_click(widget))
    gtk_widget_grab_focus(widget);
  find_control(widget)->use(widget);
  return TRUE;
}

gboolean
monkey_press_shortcut(GtkWidget *window)
{
  g_autoptr(GPtrArray) shortcuts = harness_list_shortcuts(window);
  GtkShortcut *shortcut = monkey_pick(shortcuts);

  if (!shortcut)
    return FALSE;

  GtkShortcutAction *action = gtk_shortcut_get_action(shortcut);
  g_test_message("key for %s", gtk_named_action_get_action_name(GTK_NAMED_ACTION(action)));
  gtk_shortcut_action_activate(action, 0, window, gtk_shortcut_get_arguments(shortcut));
  return TRUE;
}

GtkWidget *
monkey_find_popover(GtkWidget *window)
{
  g_autoptr(GPtrArray) popovers = harness_find_all(window, GTK_TYPE_POPOVER);

  for (guint i = popovers->len; i-- > 0;)
    if (gtk_widget_get_mapped(popovers->pdata[i]))
      return popovers->pdata[i];
  return NULL;
}
