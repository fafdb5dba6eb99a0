#include "cp-pair-cells.h"

#include "cp-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

#define DOUBTFUL 0.5

static GtkWidget *
text_new(guint n_characters, float xalign)
{
  return g_object_new(GTK_TYPE_INSCRIPTION, "min-chars", n_characters, "nat-chars", n_characters,
                      "xalign", xalign, "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END,
                      "valign", GTK_ALIGN_CENTER, NULL);
}

GtkWidget *
cp_pair_cell_new(CpPairOrder column)
{
  if (column != CP_BY_CONFIDENCE)
    return text_new(column == CP_BY_STATUS ? 17 : 8, 0);

  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
  GtkWidget *bar = g_object_new(GTK_TYPE_LEVEL_BAR, "width-request", 56, "hexpand", TRUE, "valign",
                                GTK_ALIGN_CENTER, NULL);

  gtk_level_bar_add_offset_value(GTK_LEVEL_BAR(bar), GTK_LEVEL_BAR_OFFSET_LOW, DOUBTFUL);
  gtk_level_bar_add_offset_value(GTK_LEVEL_BAR(bar), GTK_LEVEL_BAR_OFFSET_HIGH, CP_CONFIDENT);
  cp_widget_set_name(bar, _("Confidence"));
  gtk_box_append(GTK_BOX(box), text_new(5, 1));
  gtk_box_append(GTK_BOX(box), bar);
  gtk_widget_add_css_class(box, "numeric");
  return box;
}

static void
show_confidence(GtkWidget *cell, double confidence)
{
  g_autofree char *text = isnan(confidence) ? NULL : g_strdup_printf(_("%.0f%%"), 100 * confidence);
  GtkWidget *bar = gtk_widget_get_last_child(cell);

  gtk_inscription_set_text(GTK_INSCRIPTION(gtk_widget_get_first_child(cell)), text);
  gtk_level_bar_set_value(GTK_LEVEL_BAR(bar), text ? CLAMP(confidence, 0, 1) : 0);
  gtk_widget_set_opacity(bar, text != NULL);
}

void
cp_style_status(GtkWidget *widget, const CpPair *pair)
{
  const char *classes[] = {"error", "success", "accent", "dim-label"};
  guint chosen = pair->is_wrong ? 0 : pair->is_checked ? 1 : pair->status == CP_PAIR_MOVED ? 2 : 3;

  for (guint i = 0; i < G_N_ELEMENTS(classes); i++)
    cp_widget_set_style(widget, classes[i], i == chosen);
}

static void
show_status(GtkWidget *cell, const CpPair *pair)
{
  const char *status = cp_pair_status_to_text(pair->status);
  g_autofree char *text = g_strconcat(status, *status && pair->is_wrong ? " · " : "",
                                      pair->is_wrong ? _("Wrong") : "", NULL);

  gtk_inscription_set_text(GTK_INSCRIPTION(cell), text);
  cp_style_status(cell, pair);
}

void
cp_pair_cell_show(GtkWidget *cell, CpPairOrder column, CpSession *session, const CpPair *pair)
{
  CpSide side = column == CP_BY_NAME_A ? CP_SIDE_A : CP_SIDE_B;
  guint vertex = side == CP_SIDE_A ? pair->a : pair->b;

  if (column == CP_BY_CONFIDENCE)
    show_confidence(cell, pair->confidence);
  else if (column == CP_BY_STATUS)
    show_status(cell, pair);
  else if (column == CP_BY_NOTE)
    gtk_inscription_set_text(GTK_INSCRIPTION(cell), pair->note);
  else
    gtk_inscription_set_text(
        GTK_INSCRIPTION(cell),
        vertex == CP_NONE ? "–" : cp_session_get_graph(session, side)->labels[vertex]);
}
