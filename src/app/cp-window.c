#include "collection/cp-collection-opening.h"
#include "cp-example-card.h"
#include "cp-job.h"
#include "cp-signal.h"
#include "cp-widgets.h"
#include "cp-window-private.h"

G_DEFINE_FINAL_TYPE(CpWindow, cp_window, ADW_TYPE_APPLICATION_WINDOW)

CpWindow *
cp_window_new(GtkApplication *application)
{
  return g_object_new(CP_TYPE_WINDOW, "application", application, NULL);
}

CpSession *
cp_window_get_session(CpWindow *self)
{
  return self->session;
}

void
cp_window_enable_action(CpWindow *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled(G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self), name)),
                              enabled);
}

gboolean
cp_window_get_flag(CpWindow *self, const char *action)
{
  g_autoptr(GVariant) state = g_action_group_get_action_state(G_ACTION_GROUP(self), action);

  return g_variant_get_boolean(state);
}

AdwToast *
cp_window_show_toast(CpWindow *self, const char *text)
{
  return cp_show_toast(self->toasts, text);
}

static void
on_inputs_changed(CpWindow *self)
{
  const CpGraph *a = cp_session_get_graph(self->session, CP_SIDE_A);
  const CpGraph *b = cp_session_get_graph(self->session, CP_SIDE_B);
  g_autofree char *names = a && b ? g_strdup_printf("%s ↔ %s", a->name, b->name) : NULL;

  gtk_stack_set_visible_child_name(self->pages, a || b ? "work" : "start");
  adw_window_title_set_subtitle(self->title, names ? names : "");
  cp_window_enable_action(self, "close-graphs", a || b);
  if (a && b && !self->is_proofreading && !gtk_widget_get_visible(GTK_WIDGET(self->what_if)))
    gtk_widget_grab_focus(GTK_WIDGET(self->timeline_bar));
}

static gboolean
is_work_page(GObject *object, const char *page)
{
  return g_strcmp0(page, "work") == 0;
}

static void
cp_window_dispose(GObject *object)
{
  CpWindow *self = CP_WINDOW(object);

  cp_job_cancel(&self->export_job);
  cp_job_cancel(&self->load_job);
  cp_job_cancel(&self->save_job);
  cp_job_cancel(&self->table_job);
  g_clear_object(&self->recovery);
  g_datalist_clear(&self->stamps);
  g_clear_pointer(&self->awaited_path, g_free);
  g_clear_object(&self->recent);
  g_clear_object(&self->preferences);
  if (self->session)
    g_action_map_remove_action(G_ACTION_MAP(self), "show-settings"); /* it holds the flap */
  G_OBJECT_CLASS(cp_window_parent_class)->dispose(object);
  g_clear_object(&self->accuracy);
  g_clear_object(&self->player);
  g_clear_object(&self->explainer);
  g_clear_object(&self->session); /* last, since the views borrow it */
}

static void
add_key(GtkWidgetClass *widget_class, guint key, const char *action)
{
  gtk_widget_class_add_binding_action(widget_class, key, 0, action, NULL);
}

static void
cp_window_class_init(CpWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = cp_window_dispose;

  /* Bindings rather than accelerators, so that a focused entry or button gets the key first. */
  add_key(widget_class, GDK_KEY_space, "win.play-pause");
  add_key(widget_class, GDK_KEY_comma, "win.step-back");
  add_key(widget_class, GDK_KEY_period, "win.step-forward");
  add_key(widget_class, GDK_KEY_Page_Up, "win.step-back");
  add_key(widget_class, GDK_KEY_Page_Down, "win.step-forward");
  add_key(widget_class, GDK_KEY_Home, "win.go-to-start");
  add_key(widget_class, GDK_KEY_End, "win.skip-to-end");
  add_key(widget_class, GDK_KEY_Escape, "win.deselect");
  cp_window_bind_proofreading_keys(widget_class);

  g_type_ensure(CP_TYPE_EXPLANATION_BAR);
  g_type_ensure(CP_TYPE_LESSON_BAR);
  g_type_ensure(CP_TYPE_HEATMAP_PANE);
  g_type_ensure(CP_TYPE_INSPECTOR);
  g_type_ensure(CP_TYPE_PAIR_TABLE);
  g_type_ensure(CP_TYPE_PAIR_VIEW);
  g_type_ensure(CP_TYPE_SETTINGS_PANE);
  g_type_ensure(CP_TYPE_SUMMARY_BAR);
  g_type_ensure(CP_TYPE_TIMELINE_BAR);
  g_type_ensure(CP_TYPE_WHAT_IF_BAR);
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("window"));
  gtk_widget_class_bind_template_child(widget_class, CpWindow, title);
  gtk_widget_class_bind_template_child(widget_class, CpWindow, main_button);
  gtk_widget_class_bind_template_child(widget_class, CpWindow, export_button);
  gtk_widget_class_bind_template_child(widget_class, CpWindow, run_buttons);
  gtk_widget_class_bind_template_child(widget_class, CpWindow, spinner);
  gtk_widget_class_bind_template_child(widget_class, CpWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, CpWindow, pages);
  gtk_widget_class_bind_template_child(widget_class, CpWindow, examples);
  gtk_widget_class_bind_template_child(widget_class, CpWindow, recent_buttons);
  gtk_widget_class_bind_template_child(widget_class, CpWindow, flap);
  gtk_widget_class_bind_template_child(widget_class, CpWindow, columns);
  gtk_widget_class_bind_template_child(widget_class, CpWindow, settings);
  gtk_widget_class_bind_template_child(widget_class, CpWindow, summary);
  gtk_widget_class_bind_template_child(widget_class, CpWindow, pair_view);
  gtk_widget_class_bind_template_child(widget_class, CpWindow, what_if);
  gtk_widget_class_bind_template_child(widget_class, CpWindow, pair_table);
  gtk_widget_class_bind_template_child(widget_class, CpWindow, heatmap);
  gtk_widget_class_bind_template_child(widget_class, CpWindow, inspector);
  gtk_widget_class_bind_template_child(widget_class, CpWindow, timeline_bar);
  gtk_widget_class_bind_template_child(widget_class, CpWindow, explanation_bar);
  gtk_widget_class_bind_template_child(widget_class, CpWindow, lesson_bar);
  gtk_widget_class_bind_template_child(widget_class, CpWindow, lessons);
  gtk_widget_class_bind_template_callback(widget_class, is_work_page);
}

static void
cp_window_init(CpWindow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  cp_menu_attach(self->main_button, "main");
  cp_menu_attach(self->export_button, "export");
  self->session = g_object_new(CP_TYPE_SESSION, NULL);
  self->preferences = g_settings_new(CP_APP_ID);

  g_autoptr(GPropertyAction) show_settings =
      g_property_action_new("show-settings", self->flap, "reveal-flap");
  g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(show_settings));

  cp_settings_pane_attach(self->settings, self->session);
  cp_summary_bar_attach(self->summary, self->session);
  cp_pair_view_attach(self->pair_view, self->session);
  cp_pair_table_attach(self->pair_table, self->session);
  cp_heatmap_pane_attach(self->heatmap, self->session);
  cp_inspector_attach(self->inspector, self->session);
  self->accuracy = cp_accuracy_new(self->session);
  cp_timeline_bar_attach(self->timeline_bar, self->session, self->accuracy);
  cp_window_init_opening(self);
  cp_window_init_failures(self);
  cp_window_init_collections(self);
  cp_window_init_running(self);
  cp_window_init_exports(self);
  cp_window_init_explaining(self);
  cp_window_init_presenting(self);
  cp_window_init_teaching(self);
  cp_window_init_experiments(self);
  cp_window_init_proofreading(self);
  cp_window_init_documents(self);
  cp_window_init_drafts(self);
  cp_window_init_tables(self);
  cp_window_init_views(self);
  cp_window_init_recent(self);
  cp_window_init_state(self); /* last, since the others may keep the window from closing */
  for (const CpExample *example = cp_examples; example->name; example++)
    gtk_box_append(self->examples, cp_example_card_new(example));
  cp_signal_follow(self->session, "inputs-changed", on_inputs_changed, self);
  on_inputs_changed(self);
}
