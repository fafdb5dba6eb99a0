#include "cp-look-popover.h"

#include "cp-signal.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

/* The threshold stops at the weights of at most this many edges of each graph. */
#define WEIGHT_SAMPLES 1000

struct _CpLookPopover {
  GtkPopover parent_instance;
  CpStage *stage;
  gboolean updating;
  GArray *stops; /* of double, rising; the first hides nothing */

  /* Each lists the kinds of channel in their order, then the attributes. */
  GtkDropDown *color;
  GtkDropDown *size;
  GtkWidget *weight_title;
  GtkScale *weight;
  GtkCheckButton *aligned;
  GtkCheckButton *linked;
};

G_DEFINE_FINAL_TYPE(CpLookPopover, cp_look_popover, GTK_TYPE_POPOVER)

static const char *
get_text(GtkDropDown *list, guint position)
{
  return gtk_string_list_get_string(GTK_STRING_LIST(gtk_drop_down_get_model(list)), position);
}

static CpChannel
get_channel(GtkDropDown *list)
{
  guint position = gtk_drop_down_get_selected(list);

  if (position < CP_CHANNEL_ATTRIBUTE)
    return (CpChannel){position};
  return (CpChannel){CP_CHANNEL_ATTRIBUTE, g_intern_string(get_text(list, position))};
}

/* An attribute that is not listed gives way to the plain channel. */
static void
show_channel(GtkDropDown *list, CpChannel channel)
{
  guint position = channel.kind;

  while (channel.attribute && get_text(list, position) &&
         !g_str_equal(get_text(list, position), channel.attribute))
    position++;
  gtk_drop_down_set_selected(list, get_text(list, position) ? position : CP_CHANNEL_PLAIN);
}

static void
show_look(CpLookPopover *self)
{
  CpLook look = cp_stage_get_look(self->stage);
  guint stop = 0;

  while (stop + 1 < self->stops->len &&
         g_array_index(self->stops, double, stop + 1) <= look.min_weight)
    stop++;
  self->updating = TRUE;
  show_channel(self->color, look.color);
  show_channel(self->size, look.size);
  gtk_range_set_value(GTK_RANGE(self->weight), stop);
  gtk_check_button_set_active(self->aligned, look.alignment > 0);
  gtk_check_button_set_active(self->linked, look.linked);
  self->updating = FALSE;
}

static void
on_choice_changed(CpLookPopover *self)
{
  if (self->updating || !self->stage)
    return;

  CpLook look = {
      cp_stage_get_look(self->stage).kind,
      gtk_check_button_get_active(self->aligned),
      gtk_check_button_get_active(self->linked),
      get_channel(self->color),
      get_channel(self->size),
      g_array_index(self->stops, double, lround(gtk_range_get_value(GTK_RANGE(self->weight)))),
  };
  cp_stage_set_look(self->stage, &look);
}

static void
list_attributes(CpLookPopover *self, GtkDropDown *list, gboolean with_texts)
{
  GListModel *model = gtk_drop_down_get_model(list);
  g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);

  gtk_string_list_splice(GTK_STRING_LIST(model), CP_CHANNEL_ATTRIBUTE,
                         g_list_model_get_n_items(model) - CP_CHANNEL_ATTRIBUTE, NULL);
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    const CpGraph *graph = cp_session_get_graph(cp_stage_get_session(self->stage), side);

    for (guint i = 0; graph && i < graph->vertex_attributes->len; i++) {
      const CpAttribute *attribute = g_ptr_array_index(graph->vertex_attributes, i);

      if ((with_texts || attribute->numbers) && g_hash_table_add(seen, attribute->name))
        gtk_string_list_append(GTK_STRING_LIST(model), attribute->name);
    }
  }
}

static int
compare_weights(gconstpointer first, gconstpointer second)
{
  return (*(const double *)first > *(const double *)second) -
         (*(const double *)first < *(const double *)second);
}

static void
find_stops(CpLookPopover *self)
{
  g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(double));

  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    const CpGraph *graph = cp_session_get_graph(cp_stage_get_session(self->stage), side);
    const double *weights = graph ? cp_graph_find_weights(graph) : NULL;

    for (guint e = 0; weights && e < graph->n_edges; e += 1 + graph->n_edges / WEIGHT_SAMPLES)
      if (isfinite(weights[e]))
        g_array_append_vals(samples, &(double){fabs(weights[e])}, 1);
  }
  g_array_sort(samples, compare_weights);
  g_array_set_size(self->stops, 1);
  for (guint i = 1; i < samples->len; i++)
    if (g_array_index(samples, double, i) > g_array_index(samples, double, i - 1))
      g_array_append_val(self->stops, g_array_index(samples, double, i));
}

static void
on_inputs_changed(CpLookPopover *self)
{
  self->updating = TRUE;
  list_attributes(self, self->color, TRUE);
  list_attributes(self, self->size, FALSE);
  find_stops(self);
  gtk_range_set_range(GTK_RANGE(self->weight), 0, MAX(self->stops->len - 1, 1));
  gtk_widget_set_visible(GTK_WIDGET(self->weight), self->stops->len > 1);
  gtk_widget_set_visible(self->weight_title, self->stops->len > 1);
  show_look(self);

  /* A threshold for other graphs could hide every edge of these. */
  self->updating = TRUE;
  gtk_range_set_value(GTK_RANGE(self->weight), 0);
  self->updating = FALSE;
  on_choice_changed(self);
}

static char *
name_stop(GtkScale *scale, double value, gpointer data)
{
  const GArray *stops = data;
  guint stop = MIN((guint)lround(value), stops->len - 1);

  return stop == 0 ? g_strdup(_("All"))
                   : g_strdup_printf("≥ %.3g", g_array_index(stops, double, stop));
}

void
cp_look_popover_attach(CpLookPopover *self, CpStage *stage)
{
  self->stage = stage;
  cp_signal_follow(stage, "look-changed", show_look, self);
  cp_signal_follow(cp_stage_get_session(stage), "inputs-changed", on_inputs_changed, self);
  show_look(self);
}

static void
cp_look_popover_class_init(CpLookPopoverClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("look-popover"));
  gtk_widget_class_bind_template_child(widget_class, CpLookPopover, color);
  gtk_widget_class_bind_template_child(widget_class, CpLookPopover, size);
  gtk_widget_class_bind_template_child(widget_class, CpLookPopover, weight_title);
  gtk_widget_class_bind_template_child(widget_class, CpLookPopover, weight);
  gtk_widget_class_bind_template_child(widget_class, CpLookPopover, aligned);
  gtk_widget_class_bind_template_child(widget_class, CpLookPopover, linked);
  gtk_widget_class_bind_template_callback(widget_class, on_choice_changed);
}

static void
cp_look_popover_init(CpLookPopover *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  self->stops = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(double)), 1);
  gtk_scale_set_format_value_func(self->weight, name_stop, self->stops,
                                  (GDestroyNotify)g_array_unref);
}
