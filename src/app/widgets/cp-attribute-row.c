#include "cp-attribute-row.h"

#include "cp-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

/* In the order of the row's list. */
enum {
  RHO_AUTOMATIC,
  RHO_EQUAL,
  RHO_GIVEN,
};

struct _CpAttributeRow {
  AdwExpanderRow parent_instance;
  gboolean of_edges;

  AdwComboRow *kind;
  AdwComboRow *tolerance;
  GtkWidget *rho_row;
  GtkSpinButton *rho;
};

G_DEFINE_FINAL_TYPE(CpAttributeRow, cp_attribute_row, ADW_TYPE_EXPANDER_ROW)

static void
on_tolerance_changed(CpAttributeRow *self)
{
  gtk_widget_set_visible(self->rho_row, adw_combo_row_get_selected(self->tolerance) == RHO_GIVEN);
}

static void
show_use(CpAttributeRow *self, const CpAttributeUse *use)
{
  adw_expander_row_set_enable_expansion(ADW_EXPANDER_ROW(self), TRUE);
  adw_expander_row_set_expanded(ADW_EXPANDER_ROW(self), FALSE);
  if (use->kind == CP_KIND_CATEGORICAL)
    adw_combo_row_set_selected(self->kind, 1);
  if (!isnan(use->rho))
    adw_combo_row_set_selected(self->tolerance, use->rho > 0 ? RHO_GIVEN : RHO_EQUAL);
  if (use->rho > 0)
    gtk_spin_button_set_value(self->rho, use->rho);
}

/* libadwaita gives the row's own switch no name. */
static void
name_switch(GtkWidget *widget, const char *name)
{
  if (GTK_IS_SWITCH(widget))
    cp_widget_set_name(widget, name);
  for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
       child = gtk_widget_get_next_sibling(child))
    name_switch(child, name);
}

GtkWidget *
cp_attribute_row_new(const char *name, gboolean of_edges, gboolean is_numeric, const GArray *uses)
{
  CpAttributeRow *self = g_object_new(CP_TYPE_ATTRIBUTE_ROW, NULL);

  self->of_edges = of_edges;
  name_switch(GTK_WIDGET(self), name);
  adw_preferences_row_set_title(ADW_PREFERENCES_ROW(self), name);
  adw_expander_row_set_subtitle(ADW_EXPANDER_ROW(self),
                                of_edges ? _("On edges") : _("On vertices"));
  adw_combo_row_set_selected(self->kind, !is_numeric);
  gtk_widget_set_sensitive(GTK_WIDGET(self->kind), is_numeric);
  for (guint i = 0; i < uses->len; i++)
    if (g_ascii_strcasecmp(g_array_index(uses, CpAttributeUse, i).name, name) == 0)
      show_use(self, &g_array_index(uses, CpAttributeUse, i));
  return GTK_WIDGET(self);
}

void
cp_attribute_row_apply(CpAttributeRow *self, CpOptions *options)
{
  double rhos[] = {[RHO_AUTOMATIC] = NAN, [RHO_GIVEN] = gtk_spin_button_get_value(self->rho)};

  if (adw_expander_row_get_enable_expansion(ADW_EXPANDER_ROW(self)))
    cp_attribute_use_append(self->of_edges ? options->edge_attributes : options->vertex_attributes,
                            adw_preferences_row_get_title(ADW_PREFERENCES_ROW(self)),
                            adw_combo_row_get_selected(self->kind) == 0 ? CP_KIND_MEASURABLE
                                                                        : CP_KIND_CATEGORICAL,
                            rhos[adw_combo_row_get_selected(self->tolerance)]);
}

static void
cp_attribute_row_class_init(CpAttributeRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("attribute-row"));
  gtk_widget_class_bind_template_child(widget_class, CpAttributeRow, kind);
  gtk_widget_class_bind_template_child(widget_class, CpAttributeRow, tolerance);
  gtk_widget_class_bind_template_child(widget_class, CpAttributeRow, rho_row);
  gtk_widget_class_bind_template_child(widget_class, CpAttributeRow, rho);
  gtk_widget_class_bind_template_callback(widget_class, on_tolerance_changed);
  gtk_widget_class_bind_template_callback(widget_class, cp_spin_show_short);
}

static void
cp_attribute_row_init(CpAttributeRow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
