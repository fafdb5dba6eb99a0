#include "cp-settings-pane.h"

#include "cp-attribute-row.h"
#include "cp-job.h"
#include "cp-signal.h"
#include "cp-similarity-row.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>

/* The stopping rule that follows those of CpConvergence in the row's list. */
#define STOP_AFTER_COUNT (CP_CONVERGENCE_DIAMETER + 1)

struct _CpSettingsPane {
  AdwBin parent_instance;
  CpSession *session;
  GPtrArray *devices;
  GCancellable *device_job;

  AdwComboRow *method; /* in the order of CpMethod */
  AdwComboRow *device;
  GtkStringList *device_names;
  GtkSwitch *structure;
  GtkListBox *attributes;
  CpSimilarityRow *vertex_matrix;
  CpSimilarityRow *edge_matrix;
  AdwComboRow *stop;
  GtkWidget *iterations_row;
  GtkSpinButton *iterations;
  GtkWidget *patience_row;
  GtkSpinButton *patience;
  GtkSpinButton *noise;
  GtkSpinButton *seed;
  GtkSwitch *complement;
};

G_DEFINE_FINAL_TYPE(CpSettingsPane, cp_settings_pane, ADW_TYPE_BIN)

static void
list_attributes(CpSettingsPane *self, const GPtrArray *in_a, const GPtrArray *in_b,
                gboolean of_edges, const GArray *uses)
{
  for (guint i = 0; i < in_a->len; i++) {
    const CpAttribute *a = g_ptr_array_index(in_a, i);
    const CpAttribute *b = cp_attribute_find(in_b, a->name);

    if (b)
      gtk_list_box_append(self->attributes,
                          cp_attribute_row_new(a->name, of_edges, a->numbers && b->numbers, uses));
  }
}

static void
show_parameters(CpSettingsPane *self, const CpOptions *options)
{
  adw_combo_row_set_selected(self->method, options->method);
  gtk_switch_set_active(self->structure, options->use_structure);
  adw_combo_row_set_selected(self->stop,
                             options->iterations > 0 ? STOP_AFTER_COUNT : options->convergence);
  if (options->iterations > 0)
    gtk_spin_button_set_value(self->iterations, options->iterations);
  gtk_spin_button_set_value(self->patience, options->patience);
  gtk_spin_button_set_value(self->seed, (double)options->seed);
  gtk_adjustment_set_value(gtk_spin_button_get_adjustment(self->noise), options->noise);
  gtk_switch_set_active(self->complement, options->complement);
}

static void
on_inputs_changed(CpSettingsPane *self)
{
  const CpOptions *options = cp_session_get_options(self->session);
  const CpGraph *a = cp_session_get_graph(self->session, CP_SIDE_A);
  const CpGraph *b = cp_session_get_graph(self->session, CP_SIDE_B);
  GtkListBoxRow *row;

  show_parameters(self, options);
  while ((row = gtk_list_box_get_row_at_index(self->attributes, 0)))
    gtk_list_box_remove(self->attributes, GTK_WIDGET(row));
  if (a && b) {
    list_attributes(self, a->vertex_attributes, b->vertex_attributes, FALSE,
                    options->vertex_attributes);
    list_attributes(self, a->edge_attributes, b->edge_attributes, TRUE, options->edge_attributes);
  }
}

static void
on_stop_changed(CpSettingsPane *self)
{
  guint stop = adw_combo_row_get_selected(self->stop);

  gtk_widget_set_visible(self->iterations_row, stop == STOP_AFTER_COUNT);
  gtk_widget_set_visible(self->patience_row, stop == CP_CONVERGENCE_ADAPTIVE);
}

/* A number still being typed counts too. */
static double
read_spin(GtkSpinButton *spin)
{
  gtk_spin_button_update(spin);
  return gtk_spin_button_get_value(spin);
}

CpOptions *
cp_settings_pane_dup_options(CpSettingsPane *self)
{
  CpOptions *options = cp_options_new();
  guint device = adw_combo_row_get_selected(self->device);
  guint stop = adw_combo_row_get_selected(self->stop);
  GtkListBoxRow *row;

  options->method = adw_combo_row_get_selected(self->method);
  if (device > 0)
    options->device = ((CpDevice *)g_ptr_array_index(self->devices, device - 1))->index;
  options->use_structure = gtk_switch_get_active(self->structure);
  for (int i = 0; (row = gtk_list_box_get_row_at_index(self->attributes, i)); i++)
    cp_attribute_row_apply(CP_ATTRIBUTE_ROW(row), options);
  options->use_attributes = options->vertex_attributes->len + options->edge_attributes->len > 0;
  options->vertex_matrix = cp_similarity_row_dup_matrix(self->vertex_matrix);
  options->edge_matrix = cp_similarity_row_dup_matrix(self->edge_matrix);
  if (stop == STOP_AFTER_COUNT)
    options->iterations = (guint)read_spin(self->iterations);
  else
    options->convergence = stop;
  options->max_iterations = cp_session_get_options(self->session)->max_iterations;
  options->patience = (guint)read_spin(self->patience);
  options->noise = read_spin(self->noise);
  options->seed = (guint64)read_spin(self->seed);
  options->complement = gtk_switch_get_active(self->complement);
  return options;
}

static void
start_devices(gpointer data, GCancellable *cancellable, GError **error)
{
  cp_solver_warm_up(cp_job_get_solver());
  g_ptr_array_add(data, cp_device_list());
}

static void
on_devices_started(gpointer owner, gpointer data, const GError *error)
{
  CpSettingsPane *self = owner;

  self->devices = g_ptr_array_steal_index(data, 0);
  for (guint i = 0; i < self->devices->len; i++) {
    const CpDevice *device = g_ptr_array_index(self->devices, i);

    gtk_string_list_take(self->device_names, device->platform
                                                 ? g_strdup_printf(_("%s (OpenCL)"), device->name)
                                                 : g_strdup(device->name));
  }
}

void
cp_settings_pane_attach(CpSettingsPane *self, CpSession *session)
{
  static const CpJobKind kind = {start_devices, on_devices_started,
                                 (GDestroyNotify)g_ptr_array_unref, .needs_solver = TRUE};

  self->session = session;
  cp_similarity_row_attach(self->vertex_matrix, session, FALSE);
  cp_similarity_row_attach(self->edge_matrix, session, TRUE);
  cp_signal_follow(session, "inputs-changed", on_inputs_changed, self);
  cp_signal_follow(session, "options-changed", on_inputs_changed, self);
  on_inputs_changed(self);
  cp_job_start(&kind, &self->device_job, self,
               g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref));
}

static void
cp_settings_pane_dispose(GObject *object)
{
  CpSettingsPane *self = CP_SETTINGS_PANE(object);

  cp_job_cancel(&self->device_job);
  g_clear_pointer(&self->devices, g_ptr_array_unref);
  G_OBJECT_CLASS(cp_settings_pane_parent_class)->dispose(object);
}

static void
cp_settings_pane_class_init(CpSettingsPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = cp_settings_pane_dispose;
  g_type_ensure(CP_TYPE_SIMILARITY_ROW);
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("settings-pane"));
  gtk_widget_class_bind_template_child(widget_class, CpSettingsPane, method);
  gtk_widget_class_bind_template_child(widget_class, CpSettingsPane, device);
  gtk_widget_class_bind_template_child(widget_class, CpSettingsPane, device_names);
  gtk_widget_class_bind_template_child(widget_class, CpSettingsPane, structure);
  gtk_widget_class_bind_template_child(widget_class, CpSettingsPane, attributes);
  gtk_widget_class_bind_template_child(widget_class, CpSettingsPane, vertex_matrix);
  gtk_widget_class_bind_template_child(widget_class, CpSettingsPane, edge_matrix);
  gtk_widget_class_bind_template_child(widget_class, CpSettingsPane, stop);
  gtk_widget_class_bind_template_child(widget_class, CpSettingsPane, iterations_row);
  gtk_widget_class_bind_template_child(widget_class, CpSettingsPane, iterations);
  gtk_widget_class_bind_template_child(widget_class, CpSettingsPane, patience_row);
  gtk_widget_class_bind_template_child(widget_class, CpSettingsPane, patience);
  gtk_widget_class_bind_template_child(widget_class, CpSettingsPane, noise);
  gtk_widget_class_bind_template_child(widget_class, CpSettingsPane, seed);
  gtk_widget_class_bind_template_child(widget_class, CpSettingsPane, complement);
  gtk_widget_class_bind_template_callback(widget_class, on_stop_changed);
  gtk_widget_class_bind_template_callback(widget_class, cp_spin_show_short);
}

static void
cp_settings_pane_init(CpSettingsPane *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
