#include "cp-hit-row.h"

#include "cp-thumbnail-view.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>

struct _CpHitRow {
  GtkBox parent_instance;
  GtkInscription *rank;
  CpThumbnailView *thumbnail;
  GtkInscription *name;
  GtkInscription *details;
  GtkProgressBar *bar;
  GtkInscription *similarity;
  GtkActionable *button;
};

G_DEFINE_FINAL_TYPE(CpHitRow, cp_hit_row, GTK_TYPE_BOX)

void
cp_hit_row_show(CpHitRow *self, CpCatalogue *catalogue, guint rank)
{
  const CpHit *hit = &g_array_index(cp_catalogue_get_hits(catalogue)->hits, CpHit, rank);
  const CpShelf *shelf = cp_catalogue_get_shelf(catalogue);
  const CpEntry *entry = cp_shelf_get_entry(shelf, hit->graph);
  guint n_shared = hit->edges_conserved;
  g_autofree char *place = g_strdup_printf("%'u", rank + 1);
  g_autofree char *size = cp_graph_dup_size_text(entry->graph);
  g_autofree char *shared =
      g_strdup_printf(ngettext("%'u conserved", "%'u conserved", n_shared), n_shared);
  g_autofree char *details = g_strjoin(" · ", size, shared, NULL);
  g_autofree char *similarity = cp_format_similarity(hit->similarity, 3);

  gtk_inscription_set_text(self->rank, place);
  cp_thumbnail_view_show(self->thumbnail, entry->graph, cp_catalogue_get_layouts(catalogue));
  gtk_inscription_set_text(self->name, shelf->names->pdata[hit->graph]);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->name), entry->name);
  gtk_inscription_set_text(self->details, details);
  gtk_progress_bar_set_fraction(self->bar, hit->similarity);
  gtk_inscription_set_text(self->similarity, similarity);
  gtk_actionable_set_action_target(self->button, "u", hit->graph);
}

static void
cp_hit_row_class_init(CpHitRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  g_type_ensure(CP_TYPE_THUMBNAIL_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("hit-row"));
  gtk_widget_class_bind_template_child(widget_class, CpHitRow, rank);
  gtk_widget_class_bind_template_child(widget_class, CpHitRow, thumbnail);
  gtk_widget_class_bind_template_child(widget_class, CpHitRow, name);
  gtk_widget_class_bind_template_child(widget_class, CpHitRow, details);
  gtk_widget_class_bind_template_child(widget_class, CpHitRow, bar);
  gtk_widget_class_bind_template_child(widget_class, CpHitRow, similarity);
  gtk_widget_class_bind_template_child(widget_class, CpHitRow, button);
}

static void
cp_hit_row_init(CpHitRow *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
