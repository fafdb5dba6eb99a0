#include "cp-work-view.h"

#include "cp-signal.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>

struct _CpWorkView {
  GtkBox parent_instance;
  CpCatalogue *catalogue;
  CpWork work;
  CpWork awaited;

  AdwStatusPage *status;
  GtkProgressBar *progress;
  GtkLabel *tally;
  GtkWidget *stop;
  GtkWidget *again;
};

G_DEFINE_FINAL_TYPE(CpWorkView, cp_work_view, GTK_TYPE_BOX)

static CpTask *
get_task(CpWorkView *self)
{
  return cp_catalogue_get_task(self->catalogue, self->awaited);
}

static void
show_progress(CpWorkView *self)
{
  CpProgress progress = cp_task_get_progress(get_task(self));
  guint n = progress.count;
  g_autofree char *text = self->awaited == CP_WORK_READING
                              ? g_strdup_printf(ngettext("%'u graph read", "%'u graphs read", n), n)
                              : g_strdup_printf(_("%'u of %'u pairs matched"), n, progress.total);

  gtk_progress_bar_set_fraction(self->progress, progress.share);
  gtk_label_set_text(self->tally, n > 0 ? text : "");
}

static void
show_status(CpWorkView *self, const char *icon, const char *title, const char *description)
{
  g_autofree char *text = cp_message_for_window(description);
  g_autofree char *markup = g_markup_escape_text(text, -1);

  g_object_set(self->status, "icon-name", icon, "title", title, "description", markup, NULL);
}

/* A page that was left may stay mapped for a while. */
static gboolean
is_shown(GtkWidget *view)
{
  GtkWidget *pages = gtk_widget_get_ancestor(view, ADW_TYPE_VIEW_STACK);

  return gtk_widget_get_mapped(view) &&
         gtk_widget_is_ancestor(view, adw_view_stack_get_visible_child(ADW_VIEW_STACK(pages)));
}

static void
update(CpWorkView *self)
{
  const char *doing[] = {_("Reading the Graphs"), _("Ranking the Graphs"), _("Matching All Pairs")};
  const char *failed[] = {_("Could Not Read the Graphs"), _("Could Not Rank the Graphs"),
                          _("Could Not Group the Graphs")};

  if (!is_shown(GTK_WIDGET(self)))
    return;
  self->awaited = cp_catalogue_pursue(self->catalogue, self->work);

  CpTaskState state = cp_task_get_state(get_task(self));
  gboolean is_done = state == CP_TASK_DONE && self->awaited == self->work;
  gtk_widget_set_visible(gtk_widget_get_last_child(GTK_WIDGET(self)), is_done);
  gtk_widget_set_visible(GTK_WIDGET(self->status), !is_done);
  gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->progress)),
                         state <= CP_TASK_WORKING);
  gtk_widget_set_visible(self->stop, state == CP_TASK_WORKING);
  gtk_widget_set_visible(self->again, state >= CP_TASK_STOPPED);
  if (state == CP_TASK_FAILED)
    show_status(self, "dialog-warning-symbolic", failed[self->awaited],
                cp_task_get_error(get_task(self))->message);
  else if (state == CP_TASK_STOPPED)
    show_status(self, NULL, _("Stopped"), "");
  else if (state == CP_TASK_DONE)
    show_status(self, "folder-symbolic", _("No Graphs Found"),
                _("The notes at the foot of the window say which files were left out, and why."));
  else
    show_status(self, NULL, doing[self->awaited], "");
  show_progress(self);
}

static void
stop(CpWorkView *self)
{
  cp_task_stop(get_task(self));
}

static void
start_again(CpWorkView *self)
{
  cp_task_reset(get_task(self));
}

void
cp_work_view_attach(CpWorkView *self, CpCatalogue *catalogue, CpWork work)
{
  self->catalogue = catalogue;
  self->work = work;
  cp_signal_follow(catalogue, "changed", update, self);
  cp_signal_follow(cp_catalogue_get_task(catalogue, CP_WORK_READING), "progressed", show_progress,
                   self);
  cp_signal_follow(cp_catalogue_get_task(catalogue, work), "progressed", show_progress, self);
  g_signal_connect_after(self, "map", G_CALLBACK(update), NULL);
}

static void
cp_work_view_class_init(CpWorkViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("work-view"));
  gtk_widget_class_bind_template_child(widget_class, CpWorkView, status);
  gtk_widget_class_bind_template_child(widget_class, CpWorkView, progress);
  gtk_widget_class_bind_template_child(widget_class, CpWorkView, tally);
  gtk_widget_class_bind_template_child(widget_class, CpWorkView, stop);
  gtk_widget_class_bind_template_child(widget_class, CpWorkView, again);
  gtk_widget_class_bind_template_callback(widget_class, stop);
  gtk_widget_class_bind_template_callback(widget_class, start_again);
}

static void
cp_work_view_init(CpWorkView *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
