/* Recent files, on the start page and in the menu. */
#include "cp-signal.h"
#include "cp-widgets.h"
#include "cp-window-private.h"

#include <glib/gi18n.h>

#define MAX_ON_START_PAGE 4
#define MAX_LABEL_CHARACTERS 44 /* the widest one sets the width of the whole menu */
#define ACTION "win.open-recent"

void
cp_window_remember(CpWindow *self, const char *const *paths)
{
  gboolean allowed;

  g_object_get(gtk_settings_get_default(), "gtk-recent-files-enabled", &allowed, NULL);
  if (allowed && g_strv_length((char **)paths) <= CP_N_SIDES && !cp_recent_add(paths) && self)
    cp_window_show_toast(self, _("The list of recent files could not be saved. Is the disk full?"));
}

static void
remember_work(CpWindow *self)
{
  const char *paths[CP_N_SIDES + 1] = {cp_session_get_path(self->session)};

  for (CpSide side = 0; side < CP_N_SIDES && !cp_session_get_path(self->session); side++) {
    CpInput *input = cp_session_get_input(self->session, side);
    const CpOrigin *origin = input ? cp_input_get_origin(input) : NULL;

    if (!origin || !origin->path || origin->is_example)
      return;
    paths[side] = origin->path;
  }
  cp_window_remember(self, paths);
}

static GtkWidget *
line_new(const char *text, PangoEllipsizeMode ellipsize)
{
  return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "ellipsize", ellipsize,
                      "max-width-chars", 32, "single-line-mode", TRUE, NULL);
}

static GtkWidget *
button_new(const CpRecentEntry *entry, GVariant *target)
{
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10);
  GtkWidget *lines = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *place = line_new(entry->place, PANGO_ELLIPSIZE_START);
  g_autofree char *tip = g_strjoin("\n", entry->title, entry->place, NULL);

  gtk_widget_set_css_classes(place, (const char *[]){"caption", "dim-label", NULL});
  gtk_box_append(GTK_BOX(lines), line_new(entry->title, PANGO_ELLIPSIZE_MIDDLE));
  gtk_box_append(GTK_BOX(lines), place);
  gtk_box_append(GTK_BOX(row),
                 gtk_image_new_from_icon_name(entry->is_folder  ? "folder-symbolic"
                                              : entry->paths[1] ? "view-dual-symbolic"
                                                                : "text-x-generic-symbolic"));
  gtk_box_append(GTK_BOX(row), lines);

  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", row, "tooltip-text", tip,
                                   "action-target", target, "action-name", ACTION, NULL);
  cp_widget_set_name(button, entry->title);
  return button;
}

static void
add_to_menu(const CpRecentEntry *entry, GVariant *target)
{
  g_autofree char *folder = g_path_get_basename(entry->place);
  g_autofree char *whole = g_strdup_printf("%s: %s", folder, entry->title);
  glong excess = MAX(g_utf8_strlen(whole, -1) - MAX_LABEL_CHARACTERS, 0);
  g_autoptr(GString) label = g_string_new(excess > 0 ? "…" : "");

  g_string_append(label, g_utf8_offset_to_pointer(whole, excess));
  g_string_replace(label, "_", "__", 0); /* a single one would mark a mnemonic */

  g_autoptr(GMenuItem) item = g_menu_item_new(label->str, NULL);
  g_menu_item_set_action_and_target_value(item, ACTION, target);
  g_menu_append_item(cp_menu_find("recent"), item);
}

static void
show_entries(CpWindow *self)
{
  const GPtrArray *entries = cp_recent_get_entries(self->recent);

  g_menu_remove_all(cp_menu_find("recent"));
  cp_box_clear(self->recent_buttons);
  for (guint i = 0; i < entries->len; i++) {
    const CpRecentEntry *entry = entries->pdata[i];
    g_autoptr(GVariant) target = g_variant_ref_sink(g_variant_new("^aay", entry->paths));

    add_to_menu(entry, target);
    if (i < MAX_ON_START_PAGE)
      gtk_box_append(self->recent_buttons, button_new(entry, target));
  }
  gtk_widget_set_visible(GTK_WIDGET(self->recent_buttons), entries->len > 0);
  cp_window_enable_action(self, "clear-recent", entries->len > 0);
}

static void
open_recent(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_autofree const char **paths = g_variant_get_bytestring_array(parameter, NULL);

  cp_window_open_paths(data, paths, CP_N_SIDES);
  cp_recent_refresh(CP_WINDOW(data)->recent); /* in case a file has gone since it was listed */
}

static void
clear_recent(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  cp_recent_clear(CP_WINDOW(data)->recent);
}

void
cp_window_init_recent(CpWindow *self)
{
  static const GActionEntry actions[] = {{"open-recent", open_recent, "aay"},
                                         {"clear-recent", clear_recent}};

  self->recent = cp_recent_new(self->preferences);
  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  cp_signal_follow(self->recent, "changed", show_entries, self);

  cp_signal_follow(self->session, "replaced", remember_work, self);
  cp_signal_follow(self->examples, "map", cp_recent_refresh, self->recent); /* the start page */
  show_entries(self);
}
