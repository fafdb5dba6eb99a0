#include "cp-graph-card.h"

#include "cp-thumbnail-view.h"
#include "cp-widgets.h"

struct _CpGraphCard {
  GtkBox parent_instance;
  CpThumbnailView *thumbnail;
  GtkLabel *name;
  GtkLabel *details;
};

G_DEFINE_FINAL_TYPE(CpGraphCard, cp_graph_card, GTK_TYPE_BOX)

void
cp_graph_card_show(CpGraphCard *self, CpCatalogue *catalogue, CpGraph *graph, const char *name,
                   const char *remark)
{
  g_autofree char *size = graph ? cp_graph_dup_size_text(graph) : NULL;
  g_autofree char *details = g_strjoin(" · ", size, remark, NULL);

  cp_thumbnail_view_show(self->thumbnail, graph, cp_catalogue_get_layouts(catalogue));
  gtk_label_set_text(self->name, name ? name : "");
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->name), name);
  gtk_label_set_text(self->details, details);
}

static void
cp_graph_card_class_init(CpGraphCardClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  g_type_ensure(CP_TYPE_THUMBNAIL_VIEW);
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("graph-card"));
  gtk_widget_class_bind_template_child(widget_class, CpGraphCard, thumbnail);
  gtk_widget_class_bind_template_child(widget_class, CpGraphCard, name);
  gtk_widget_class_bind_template_child(widget_class, CpGraphCard, details);
}

static void
cp_graph_card_init(CpGraphCard *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
