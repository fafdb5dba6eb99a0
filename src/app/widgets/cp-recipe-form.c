#include "cp-recipe-form.h"

#include "cp-signal.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

#define FRACTION_DIGITS 9

struct _CpRecipeForm {
  GtkBox parent_instance;
  CpGraph *given;
  CpKnob varied;
  gboolean is_updating;
  gboolean has_probability; /* else it follows the number of vertices */
  GtkSpinButton *spins[CP_N_KNOBS];
  GtkSpinButton *seed;

  AdwPreferencesGroup *original;
  AdwPreferencesGroup *copy;
  AdwExpanderRow *more;
  AdwComboRow *family;
  GtkStringList *family_names;
  GtkSwitch *directed;
  GtkSwitch *shuffle;
  GtkSwitch *vertex_values;
  GtkSwitch *edge_values;
};

G_DEFINE_FINAL_TYPE(CpRecipeForm, cp_recipe_form, GTK_TYPE_BOX)

static guint changed_signal;

void
cp_spin_fit_knob(GtkSpinButton *spin, CpKnob knob, double value)
{
  const CpKnobInfo *info = &cp_knobs[knob];
  double step = info->is_whole ? 1 : knob == CP_KNOB_PROBABILITY ? 0.01 : 0.05;

  gtk_spin_button_set_digits(spin, info->is_whole ? 0 : FRACTION_DIGITS);
  gtk_adjustment_configure(gtk_spin_button_get_adjustment(spin), value, info->least, info->most,
                           step, 10 * step, 0);
}

CpRecipe
cp_recipe_form_read(CpRecipeForm *self)
{
  CpRecipe recipe = {
      .family = adw_combo_row_get_selected(self->family),
      .given = self->given,
      .directed = gtk_switch_get_active(self->directed),
      .vertex_values = gtk_switch_get_active(self->vertex_values),
      .edge_values = gtk_switch_get_active(self->edge_values),
      .keeps_order = !gtk_switch_get_active(self->shuffle),
      .seed = (guint64)gtk_spin_button_get_value(self->seed),
  };

  for (CpKnob knob = 0; knob < CP_N_KNOBS; knob++) {
    double value = gtk_spin_button_get_value(self->spins[knob]);

    recipe.knobs[knob] = cp_knobs[knob].is_whole ? round(value) : value;
  }
  if (!self->has_probability)
    recipe.knobs[CP_KNOB_PROBABILITY] = NAN;
  return recipe;
}

void
cp_recipe_form_commit(CpRecipeForm *self)
{
  GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(GTK_WIDGET(self)));
  GtkWidget *spin = focus ? gtk_widget_get_ancestor(focus, GTK_TYPE_SPIN_BUTTON) : NULL;

  if (spin)
    gtk_spin_button_update(GTK_SPIN_BUTTON(spin));
}

static GtkWidget *
row_of(gpointer control)
{
  return gtk_widget_get_ancestor(control, ADW_TYPE_ACTION_ROW);
}

/* To three digits. */
static double
show_probability(const CpRecipe *recipe)
{
  double probability = cp_recipe_get(recipe, CP_KNOB_PROBABILITY);
  double unit = probability > 0 ? pow(10, floor(log10(probability)) - 2) : 1;

  return round(probability / unit) * unit;
}

static void
update_rows(CpRecipeForm *self)
{
  CpRecipe recipe = cp_recipe_form_read(self);

  self->is_updating = TRUE;
  if (!self->has_probability)
    gtk_spin_button_set_value(self->spins[CP_KNOB_PROBABILITY], show_probability(&recipe));
  adw_action_row_set_subtitle(ADW_ACTION_ROW(row_of(self->spins[CP_KNOB_PROBABILITY])),
                              self->has_probability ? "" : "ln n / n");
  for (CpKnob knob = 0; knob < CP_N_KNOBS; knob++)
    gtk_widget_set_visible(row_of(self->spins[knob]),
                           cp_recipe_uses(&recipe, knob) && knob != self->varied);
  gtk_widget_set_visible(row_of(self->directed), recipe.family != CP_FAMILY_GIVEN);
  self->is_updating = FALSE;
}

static void
on_changed(CpRecipeForm *self)
{
  if (self->is_updating)
    return;
  update_rows(self);
  g_signal_emit(self, changed_signal, 0);
}

static void
on_spun(CpRecipeForm *self, GtkSpinButton *spin)
{
  self->has_probability |= !self->is_updating && spin == self->spins[CP_KNOB_PROBABILITY];
  on_changed(self);
}

void
cp_recipe_form_set_varied(CpRecipeForm *self, CpKnob knob)
{
  self->varied = knob;
  update_rows(self);
}

/* Returns the row. */
static GtkWidget *
add_spin(CpRecipeForm *self, const char *title, GtkSpinButton **spin)
{
  GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "title", title, NULL);

  *spin = g_object_new(GTK_TYPE_SPIN_BUTTON, "valign", GTK_ALIGN_CENTER, "width-chars", 7, NULL);
  cp_widget_set_name(*spin, title);
  adw_action_row_add_suffix(ADW_ACTION_ROW(row), GTK_WIDGET(*spin));
  cp_signal_follow(*spin, "value-changed", on_spun, self);
  return row;
}

void
cp_recipe_form_fill(CpRecipeForm *self, const CpRecipe *recipe, CpGraph *graph)
{
  CpFamily n_families = graph && graph->n_vertices > 0 ? CP_N_FAMILIES : CP_FAMILY_GIVEN;

  self->given = graph ? cp_graph_ref(graph) : NULL;
  self->has_probability = !isnan(recipe->knobs[CP_KNOB_PROBABILITY]);
  for (CpFamily family = 0; family < n_families; family++)
    gtk_string_list_append(self->family_names, _(cp_families[family].title));
  adw_combo_row_set_selected(self->family, recipe->family < n_families ? recipe->family : 0);
  for (CpKnob knob = 0; knob < CP_N_KNOBS; knob++) {
    GtkWidget *row = add_spin(self, _(cp_knobs[knob].title), &self->spins[knob]);

    if (!cp_knobs[knob].is_whole)
      g_signal_connect(self->spins[knob], "output", G_CALLBACK(cp_spin_show_short), NULL);
    cp_spin_fit_knob(self->spins[knob], knob, cp_recipe_get(recipe, knob));
    if (knob == CP_KNOB_ATTRIBUTE_NOISE)
      adw_expander_row_add_row(self->more, row);
    else
      adw_preferences_group_add(knob < CP_KNOB_EDGE_LOSS ? self->original : self->copy, row);
  }
  adw_expander_row_add_row(self->more, add_spin(self, _("Seed"), &self->seed));
  gtk_adjustment_configure(gtk_spin_button_get_adjustment(self->seed), (double)recipe->seed, 0,
                           G_MAXINT, 1, 10, 0);
  gtk_switch_set_active(self->directed, recipe->directed);
  gtk_switch_set_active(self->shuffle, !recipe->keeps_order);
  gtk_switch_set_active(self->vertex_values, recipe->vertex_values);
  gtk_switch_set_active(self->edge_values, recipe->edge_values);
  self->is_updating = FALSE;
  on_changed(self);
}

static void
cp_recipe_form_dispose(GObject *object)
{
  CP_RECIPE_FORM(object)->is_updating = TRUE;
  g_clear_pointer(&CP_RECIPE_FORM(object)->given, cp_graph_unref);
  G_OBJECT_CLASS(cp_recipe_form_parent_class)->dispose(object);
}

static void
cp_recipe_form_class_init(CpRecipeFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = cp_recipe_form_dispose;
  changed_signal = cp_signal_new("changed", klass);
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("recipe-form"));
  gtk_widget_class_bind_template_child(widget_class, CpRecipeForm, original);
  gtk_widget_class_bind_template_child(widget_class, CpRecipeForm, copy);
  gtk_widget_class_bind_template_child(widget_class, CpRecipeForm, more);
  gtk_widget_class_bind_template_child(widget_class, CpRecipeForm, family);
  gtk_widget_class_bind_template_child(widget_class, CpRecipeForm, family_names);
  gtk_widget_class_bind_template_child(widget_class, CpRecipeForm, directed);
  gtk_widget_class_bind_template_child(widget_class, CpRecipeForm, shuffle);
  gtk_widget_class_bind_template_child(widget_class, CpRecipeForm, vertex_values);
  gtk_widget_class_bind_template_child(widget_class, CpRecipeForm, edge_values);
  gtk_widget_class_bind_template_callback(widget_class, on_changed);
}

static void
cp_recipe_form_init(CpRecipeForm *self)
{
  self->is_updating = TRUE;
  self->varied = CP_N_KNOBS;
  gtk_widget_init_template(GTK_WIDGET(self));
}
