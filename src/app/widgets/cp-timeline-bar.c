#include "cp-timeline-bar.h"

#include "cp-plot.h"
#include "cp-signal.h"
#include "cp-style.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

struct _CpTimelineBar {
  GtkBox parent_instance;
  CpTimeline *timeline;
  CpAccuracy *accuracy;
  double scrub_start;

  GtkButton *play_button;
  GtkLabel *step;
  GtkLabel *status;
  GtkDrawingArea *plot;
  GtkWidget *teaching_button;
};

G_DEFINE_FINAL_TYPE(CpTimelineBar, cp_timeline_bar, GTK_TYPE_BOX)

static CpPlot
describe_plot(CpTimelineBar *self, CpRun *run)
{
  return (CpPlot){cp_run_get_snapshots(run),
                  cp_run_get_result(run) != NULL,
                  cp_timeline_get_position(self->timeline),
                  cp_style_get_palette(),
                  cp_style_get_font(GTK_WIDGET(self), 0.78),
                  cp_timeline_is_on_edges(self->timeline),
                  cp_accuracy_get_values(self->accuracy)};
}

static void
draw_plot(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  CpTimelineBar *self = data;
  CpRun *run = cp_timeline_get_run(self->timeline);

  if (!run)
    return;

  CpPlot plot = describe_plot(self, run);
  cp_plot_paint(&plot, cr, width, height);
}

static void
on_scrub(CpTimelineBar *self, double dx)
{
  CpRun *run = cp_timeline_get_run(self->timeline);

  if (!run)
    return;

  CpPlot plot = describe_plot(self, run);
  gtk_widget_grab_focus(GTK_WIDGET(self->plot));
  cp_timeline_seek(self->timeline, cp_plot_pick(&plot, gtk_widget_get_width(GTK_WIDGET(self->plot)),
                                                self->scrub_start + dx));
}

static void
on_scrub_begin(CpTimelineBar *self, double x)
{
  self->scrub_start = x;
  on_scrub(self, 0);
}

static void
show_step(CpTimelineBar *self, CpRun *run)
{
  guint position = cp_timeline_get_position(self->timeline);

  if (position >= cp_run_get_snapshots(run)->len) {
    gtk_label_set_text(self->step, cp_run_get_result(run) ? _("Result") : _("No Iterations Yet"));
    return;
  }

  const CpSnapshot *snapshot =
      cp_run_get_snapshot(run, position + cp_timeline_is_on_edges(self->timeline));
  cp_label_printf(self->step,
                  snapshot->phase == CP_PHASE_GASM ? _("GASM, iteration %u")
                                                   : _("Refinement, round %u"),
                  snapshot->iteration);
}

static void
show_duration(CpTimelineBar *self, const CpResult *result)
{
  double seconds = result->seconds.gasm + result->seconds.assignment + result->seconds.refinement +
                   result->seconds.confidence;

  if (seconds < 1)
    cp_label_printf(self->status, _("Done in %.0f ms on %s"), ceil(1000 * seconds), result->device);
  else
    cp_label_printf(self->status, _("Done in %.1f s on %s"), seconds, result->device);
}

/* What there is to say of the step in view, in place of the run's status. */
static gboolean
show_step_detail(CpTimelineBar *self, CpRun *run)
{
  const GArray *accuracy = cp_accuracy_get_values(self->accuracy);
  guint position = cp_timeline_get_position(self->timeline);
  gboolean after_edges = cp_timeline_get_half_steps(self->timeline) &&
                         cp_timeline_has_half_steps(self->timeline) && position > 0 &&
                         position < cp_run_get_snapshots(run)->len &&
                         cp_run_get_snapshot(run, position)->phase == CP_PHASE_GASM;

  if (cp_timeline_is_on_edges(self->timeline))
    gtk_label_set_text(self->status, _("Vertices to edges"));
  else if (after_edges)
    gtk_label_set_text(self->status, _("Edges to vertices"));
  else if (position < accuracy->len && !isnan(g_array_index(accuracy, double, position)))
    cp_label_printf(self->status, _("%.3g%% of the true pairs"),
                    100 * g_array_index(accuracy, double, position));
  else
    return FALSE;
  return TRUE;
}

static void
show_status(CpTimelineBar *self, CpRun *run)
{
  const char *device = cp_run_get_device(run);
  const CpResult *result = cp_run_get_result(run);

  if (cp_run_is_recovering(run))
    gtk_label_set_text(self->status, _("Recomputing an iteration…"));
  else if (result)
    show_duration(self, result);
  else if (cp_run_get_state(run) != CP_RUN_WORKING)
    gtk_label_set_text(self->status,
                       cp_run_get_state(run) == CP_RUN_FAILED ? _("Failed") : _("Cancelled"));
  else if (!device)
    gtk_label_set_text(self->status, _("Starting the device…"));
  else
    cp_label_printf(self->status, cp_run_is_held(run) ? _("Paused on %s") : _("Matching on %s"),
                    device);
}

static void
refresh(CpTimelineBar *self)
{
  CpRun *run = cp_timeline_get_run(self->timeline);
  gboolean playing = cp_timeline_is_playing(self->timeline);

  gtk_button_set_icon_name(self->play_button, playing ? "media-playback-pause-symbolic"
                                                      : "media-playback-start-symbolic");
  gtk_widget_queue_draw(GTK_WIDGET(self->plot));
  if (run) {
    show_step(self, run);
    if (!cp_run_get_result(run) || cp_run_is_recovering(run) || !show_step_detail(self, run))
      show_status(self, run);
  } else {
    gtk_label_set_text(self->step, _("No Match Yet"));
    gtk_label_set_text(self->status, _("Open both graphs"));
  }
}

static gboolean
cp_timeline_bar_grab_focus(GtkWidget *widget)
{
  return gtk_widget_grab_focus(GTK_WIDGET(CP_TIMELINE_BAR(widget)->plot));
}

void
cp_timeline_bar_attach(CpTimelineBar *self, CpSession *session, CpAccuracy *accuracy)
{
  self->timeline = cp_session_get_timeline(session);
  self->accuracy = accuracy;
  cp_signal_follow(self->accuracy, "changed", refresh, self);
  gtk_drawing_area_set_draw_func(self->plot, draw_plot, self, NULL);
  cp_signal_follow(self->timeline, "changed", refresh, self);
  cp_style_follow(GTK_WIDGET(self->plot), gtk_widget_queue_draw);
  refresh(self);
}

static void
cp_timeline_bar_class_init(CpTimelineBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  widget_class->grab_focus = cp_timeline_bar_grab_focus;
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("timeline-bar"));
  gtk_widget_class_bind_template_child(widget_class, CpTimelineBar, play_button);
  gtk_widget_class_bind_template_child(widget_class, CpTimelineBar, teaching_button);
  gtk_widget_class_bind_template_child(widget_class, CpTimelineBar, step);
  gtk_widget_class_bind_template_child(widget_class, CpTimelineBar, status);
  gtk_widget_class_bind_template_child(widget_class, CpTimelineBar, plot);
  gtk_widget_class_bind_template_callback(widget_class, on_scrub);
  gtk_widget_class_bind_template_callback(widget_class, on_scrub_begin);
}

static void
cp_timeline_bar_init(CpTimelineBar *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  cp_menu_attach(self->teaching_button, "teaching");
}
