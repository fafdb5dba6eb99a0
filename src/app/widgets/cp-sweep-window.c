#include "cp-sweep-window.h"

#include "cp-export.h"
#include "cp-file-chooser.h"
#include "cp-output.h"
#include "cp-recipe-form.h"
#include "cp-signal.h"
#include "cp-style.h"
#include "cp-sweep-chart.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>

struct _CpSweepWindow {
  AdwWindow parent_instance;
  CpSweepRun *latest;
  CpKnob varied;
  CpKnob offered[CP_N_KNOBS]; /* in the order of the list */
  gboolean is_listing;

  AdwWindowTitle *title;
  GtkWidget *run;
  GtkWidget *stop;
  GtkWidget *export;
  AdwToastOverlay *toasts;
  AdwComboRow *knob;
  GtkStringList *knob_names;
  GtkSpinButton *from;
  GtkSpinButton *to;
  GtkSpinButton *steps;
  GtkSpinButton *trials;
  CpRecipeForm *form;
  GtkProgressBar *progress;
  GtkLabel *problem;
  GtkStack *pages;
  GtkWidget *chart;
};

G_DEFINE_FINAL_TYPE(CpSweepWindow, cp_sweep_window, ADW_TYPE_WINDOW)

static void
show_problem(CpSweepWindow *self, const GError *error)
{
  g_autofree char *text = cp_message_for_window(error ? error->message : "");

  gtk_label_set_text(self->problem, text);
  gtk_widget_set_visible(GTK_WIDGET(self->problem), error != NULL);
}

static gboolean
read_plan(CpSweepWindow *self, CpSweep *plan)
{
  CpRecipe recipe = cp_recipe_form_read(self->form);
  CpSweepRange range = {
      self->varied,
      gtk_spin_button_get_value(self->from),
      gtk_spin_button_get_value(self->to),
      gtk_spin_button_get_value_as_int(self->steps),
      gtk_spin_button_get_value_as_int(self->trials),
  };
  g_autoptr(GError) error = NULL;

  gtk_widget_set_sensitive(self->run, cp_sweep_init(plan, &recipe, &range, &error));
  show_problem(self, error);
  return !error;
}

static void
check_plan(CpSweepWindow *self)
{
  CpSweep plan;

  if (!self->is_listing)
    read_plan(self, &plan);
}

static void
on_knob_chosen(CpSweepWindow *self)
{
  if (self->is_listing)
    return;

  CpKnob knob = self->offered[adw_combo_row_get_selected(self->knob)];
  if (knob != self->varied) {
    self->varied = knob;
    cp_recipe_form_set_varied(self->form, knob);
    cp_spin_fit_knob(self->from, knob, cp_knobs[knob].from);
    cp_spin_fit_knob(self->to, knob, cp_knobs[knob].to);
  }
  check_plan(self);
}

/* Damage comes first, and is chosen when the recipe has lost the knob that was. */
static void
list_knobs(CpSweepWindow *self)
{
  CpRecipe recipe = cp_recipe_form_read(self->form);
  const char *titles[CP_N_KNOBS + 1] = {0};
  guint n_offered = 0;
  guint chosen = 0;

  for (guint i = 0; i < CP_N_KNOBS; i++) {
    CpKnob knob = (CP_KNOB_EDGE_LOSS + i) % CP_N_KNOBS;

    if (!cp_recipe_uses(&recipe, knob))
      continue;
    chosen = knob == self->varied ? n_offered : chosen;
    titles[n_offered] = _(cp_knobs[knob].title);
    self->offered[n_offered++] = knob;
  }
  self->is_listing = TRUE;
  gtk_string_list_splice(self->knob_names, 0,
                         g_list_model_get_n_items(G_LIST_MODEL(self->knob_names)), titles);
  adw_combo_row_set_selected(self->knob, chosen);
  self->is_listing = FALSE;
  on_knob_chosen(self);
}

static void
on_progress(CpSweepWindow *self)
{
  const CpSweep *sweep = cp_sweep_run_get_sweep(self->latest);
  gboolean working = cp_sweep_run_is_working(self->latest);
  guint n_wanted = sweep->n_points * sweep->n_trials;
  g_autofree char *text = g_strdup_printf(_("%'u of %'u pairs matched"), sweep->n_done, n_wanted);

  adw_window_title_set_subtitle(self->title, text);
  gtk_progress_bar_set_fraction(self->progress, working ? (double)sweep->n_done / n_wanted : 0);
  gtk_widget_set_visible(self->run, !working);
  gtk_widget_set_visible(self->stop, working);
  gtk_widget_set_sensitive(self->export, sweep->n_done > 0);
  gtk_widget_queue_draw(self->chart);
  if (cp_sweep_run_get_error(self->latest))
    show_problem(self, cp_sweep_run_get_error(self->latest));
}

static void
run(CpSweepWindow *self)
{
  CpSweep plan;

  cp_recipe_form_commit(self->form);
  if (!read_plan(self, &plan))
    return;
  g_clear_object(&self->latest);
  self->latest = cp_sweep_run_new(&plan);
  cp_signal_follow(self->latest, "changed", on_progress, self);
  gtk_stack_set_visible_child(self->pages, self->chart);
  on_progress(self);
}

static void
stop(CpSweepWindow *self)
{
  cp_sweep_run_stop(self->latest);
}

CpSweepRun *
cp_sweep_window_get_run(CpSweepWindow *self)
{
  return self->latest;
}

static void
draw_chart(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  CpSweepChart chart = {cp_sweep_run_get_sweep(CP_SWEEP_WINDOW(data)->latest),
                        cp_style_get_palette(), cp_style_get_font(GTK_WIDGET(area), 0.92)};

  cp_sweep_chart_paint(&chart, cr, width, height);
}

void
cp_sweep_window_export(CpSweepWindow *self, const char *path)
{
  const CpSweep *sweep = cp_sweep_run_get_sweep(self->latest);
  g_autofree char *lower_case = g_ascii_strdown(path, -1);
  g_autofree char *name = g_filename_display_basename(path);
  g_autofree char *text = g_strdup_printf(_("Exported “%s”"), name);
  g_autoptr(GError) error = NULL;
  g_autoptr(GString) content = NULL;

  if (g_str_has_suffix(lower_case, ".csv"))
    cp_sweep_append_csv(sweep, content = g_string_new(NULL));
  else
    content = cp_sweep_render(sweep, path, &error);
  if (content && cp_output_save(path, content, &error))
    cp_show_toast(self->toasts, text);
  else
    cp_show_error(GTK_WIDGET(self), _("Could Not Export"), error->message);
}

static void
on_path_chosen(gpointer window, const char *const *paths, gpointer data)
{
  cp_sweep_window_export(window, paths[0]);
}

static void
ask_for_path(GtkWidget *widget, const char *action, GVariant *extension)
{
  g_autofree char *name = g_strconcat("sweep.", g_variant_get_string(extension, NULL), NULL);

  cp_choose_export(widget, name, on_path_chosen, NULL);
}

void
cp_sweep_window_show(GtkWindow *parent, const CpRecipe *recipe, CpGraph *graph)
{
  CpSweepWindow *self = g_object_new(CP_TYPE_SWEEP_WINDOW, "transient-for", parent, NULL);

  cp_recipe_form_fill(self->form, recipe, graph);
  gtk_window_present(GTK_WINDOW(self));
}

static void
cp_sweep_window_dispose(GObject *object)
{
  CP_SWEEP_WINDOW(object)->is_listing = TRUE;
  g_clear_object(&CP_SWEEP_WINDOW(object)->latest);
  G_OBJECT_CLASS(cp_sweep_window_parent_class)->dispose(object);
}

static void
cp_sweep_window_class_init(CpSweepWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = cp_sweep_window_dispose;
  g_type_ensure(CP_TYPE_RECIPE_FORM);
  gtk_widget_class_install_action(widget_class, "sweep.export", "s", ask_for_path);
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("sweep-window"));
  gtk_widget_class_bind_template_child(widget_class, CpSweepWindow, title);
  gtk_widget_class_bind_template_child(widget_class, CpSweepWindow, run);
  gtk_widget_class_bind_template_child(widget_class, CpSweepWindow, stop);
  gtk_widget_class_bind_template_child(widget_class, CpSweepWindow, export);
  gtk_widget_class_bind_template_child(widget_class, CpSweepWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, CpSweepWindow, knob);
  gtk_widget_class_bind_template_child(widget_class, CpSweepWindow, knob_names);
  gtk_widget_class_bind_template_child(widget_class, CpSweepWindow, from);
  gtk_widget_class_bind_template_child(widget_class, CpSweepWindow, to);
  gtk_widget_class_bind_template_child(widget_class, CpSweepWindow, steps);
  gtk_widget_class_bind_template_child(widget_class, CpSweepWindow, trials);
  gtk_widget_class_bind_template_child(widget_class, CpSweepWindow, form);
  gtk_widget_class_bind_template_child(widget_class, CpSweepWindow, progress);
  gtk_widget_class_bind_template_child(widget_class, CpSweepWindow, problem);
  gtk_widget_class_bind_template_child(widget_class, CpSweepWindow, pages);
  gtk_widget_class_bind_template_child(widget_class, CpSweepWindow, chart);
  gtk_widget_class_bind_template_callback(widget_class, check_plan);
  gtk_widget_class_bind_template_callback(widget_class, on_knob_chosen);
  gtk_widget_class_bind_template_callback(widget_class, list_knobs);
  gtk_widget_class_bind_template_callback(widget_class, run);
  gtk_widget_class_bind_template_callback(widget_class, stop);
}

static void
cp_sweep_window_init(CpSweepWindow *self)
{
  self->is_listing = TRUE;
  self->varied = CP_N_KNOBS;
  gtk_widget_init_template(GTK_WIDGET(self));
  cp_menu_attach(self->export, "sweep-export");
  g_signal_connect(self->from, "output", G_CALLBACK(cp_spin_show_short), NULL);
  g_signal_connect(self->to, "output", G_CALLBACK(cp_spin_show_short), NULL);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self->chart), draw_chart, self, NULL);
  cp_style_follow(self->chart, gtk_widget_queue_draw);
}
