#include "cp-collection-window-private.h"
#include "cp-signal.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>

/* A larger collection opens on its ranking, which takes far fewer matches. */
#define MAX_GROUPED_AT_FIRST 500

G_DEFINE_FINAL_TYPE(CpCollectionWindow, cp_collection_window, ADW_TYPE_APPLICATION_WINDOW)

CpWork
cp_collection_window_get_work(CpCollectionWindow *self)
{
  return adw_view_stack_get_visible_child(self->pages) == GTK_WIDGET(self->ranking)
             ? CP_WORK_RANKING
             : CP_WORK_GROUPING;
}

void
cp_collection_window_show(CpCollectionWindow *self, CpWork work)
{
  self->is_page_chosen = TRUE;
  adw_view_stack_set_visible_child(self->pages, work == CP_WORK_RANKING ? GTK_WIDGET(self->ranking)
                                                                        : GTK_WIDGET(self->groups));
}

static void
update(CpCollectionWindow *self)
{
  const CpShelf *shelf = cp_catalogue_get_shelf(self->catalogue);
  guint n = shelf ? cp_shelf_count(shelf) : 0;
  g_autofree char *count = g_strdup_printf(ngettext("%'u graph", "%'u graphs", n), n);

  if (n > MAX_GROUPED_AT_FIRST && !self->is_page_chosen)
    cp_collection_window_show(self, CP_WORK_RANKING);
  adw_window_title_set_subtitle(self->title, shelf ? count : "");
  cp_catalogue_bar_show(self->bar, self->catalogue, cp_collection_window_get_work(self));
  cp_collection_window_update_actions(self);
}

static void
on_page_changed(CpCollectionWindow *self)
{
  self->is_page_chosen = TRUE;
  update(self);
}

static void
on_query_failed(CpCollectionWindow *self, const GError *error)
{
  cp_show_error(GTK_WIDGET(self), _("Could Not Open the Query"), error->message);
}

static void
open_pair(CpCollectionWindow *self, CpGraph *const pair[CP_N_SIDES])
{
  g_autoptr(CpOptions) options = cp_catalogue_dup_options(self->catalogue, pair);

  if (pair[CP_SIDE_A]->directed != pair[CP_SIDE_B]->directed) {
    cp_show_error(GTK_WIDGET(self), _("Only One Graph Is Directed"),
                  _("To match these two, choose Ignore Directions under Method."));
    return;
  }
  if (!self->viewer || cp_session_is_unsaved(cp_window_get_session(self->viewer)))
    g_set_weak_pointer(&self->viewer, cp_window_new(gtk_window_get_application(GTK_WINDOW(self))));
  cp_session_set_pair(cp_window_get_session(self->viewer), pair[CP_SIDE_A], pair[CP_SIDE_B], NULL,
                      options);
  gtk_window_present(GTK_WINDOW(self->viewer));

  /* Whoever browses wants the answer, and can play the run from there. */
  gtk_widget_activate_action(GTK_WIDGET(self->viewer), "win.skip-to-end", NULL);
  cp_collection_window_update_actions(self);
}

static char *
name_paths(const char *const *paths)
{
  guint n = g_strv_length((char **)paths);
  g_autofree char *path = n == 1 ? g_canonicalize_filename(paths[0], NULL) : NULL;

  return path ? g_filename_display_basename(path) : g_strdup(_("Collection"));
}

CpCollectionWindow *
cp_collection_window_new(GtkApplication *application, CpWindow *viewer, const char *const *paths)
{
  g_autofree char *name = name_paths(paths);
  CpCollectionWindow *self =
      g_object_new(CP_TYPE_COLLECTION_WINDOW, "application", application, "title", name, NULL);

  g_set_weak_pointer(&self->viewer, viewer);
  self->catalogue = cp_catalogue_new(paths);
  adw_window_title_set_title(self->title, name);
  cp_collection_window_init_actions(self);

  /* First, so that the page is settled before it starts any work. */
  cp_signal_follow(self->catalogue, "changed", update, self);
  cp_signal_follow(self->catalogue, "pair-chosen", open_pair, self);
  cp_signal_follow(self->catalogue, "query-failed", on_query_failed, self);
  cp_signal_follow(self->pages, "notify::visible-child", on_page_changed, self);
  cp_ranking_page_attach(self->ranking, self->catalogue);
  cp_groups_page_attach(self->groups, self->catalogue);
  update(self);
  return self;
}

CpCatalogue *
cp_collection_window_get_catalogue(CpCollectionWindow *self)
{
  return self->catalogue;
}

CpWindow *
cp_collection_window_get_viewer(CpCollectionWindow *self)
{
  return self->viewer;
}

static void
cp_collection_window_dispose(GObject *object)
{
  CpCollectionWindow *self = CP_COLLECTION_WINDOW(object);

  cp_job_cancel(&self->export_job);
  g_clear_weak_pointer(&self->viewer);
  G_OBJECT_CLASS(cp_collection_window_parent_class)->dispose(object);
  g_clear_object(&self->catalogue); /* last, since the pages borrow it */
}

static void
cp_collection_window_class_init(CpCollectionWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = cp_collection_window_dispose;
  g_type_ensure(CP_TYPE_CATALOGUE_BAR);
  g_type_ensure(CP_TYPE_GROUPS_PAGE);
  g_type_ensure(CP_TYPE_RANKING_PAGE);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_e, GDK_CONTROL_MASK, "win.export-page",
                                      NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                      NULL);
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("collection-window"));
  gtk_widget_class_bind_template_child(widget_class, CpCollectionWindow, title);
  gtk_widget_class_bind_template_child(widget_class, CpCollectionWindow, main_button);
  gtk_widget_class_bind_template_child(widget_class, CpCollectionWindow, export_button);
  gtk_widget_class_bind_template_child(widget_class, CpCollectionWindow, method_button);
  gtk_widget_class_bind_template_child(widget_class, CpCollectionWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, CpCollectionWindow, pages);
  gtk_widget_class_bind_template_child(widget_class, CpCollectionWindow, ranking);
  gtk_widget_class_bind_template_child(widget_class, CpCollectionWindow, groups);
  gtk_widget_class_bind_template_child(widget_class, CpCollectionWindow, bar);
}

static void
cp_collection_window_init(CpCollectionWindow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  cp_menu_attach(self->main_button, "collection-main");
  cp_menu_attach(self->export_button, "collection-export");
  cp_menu_attach(self->method_button, "collection-method");
  adw_view_stack_set_visible_child(self->pages, GTK_WIDGET(self->groups));
}
