#include "cp-groups-page.h"

#include "cp-cluster-view.h"
#include "cp-graph-card.h"
#include "cp-signal.h"
#include "cp-widgets.h"
#include "cp-work-view.h"

#include <glib/gi18n.h>
#include <math.h>

struct _CpGroupsPage {
  GtkBox parent_instance;
  CpCatalogue *catalogue;
  gboolean is_following; /* the count is not changing by the user's hand */

  CpWorkView *work;
  CpClusterView *map;
  GtkSpinButton *count;
  GtkWidget *automatic;
  GtkLabel *cut;
  GtkWidget *hint;
  GtkWidget *pair;
  CpGraphCard *row;
  CpGraphCard *column;
  GtkLabel *similarity;
};

G_DEFINE_FINAL_TYPE(CpGroupsPage, cp_groups_page, GTK_TYPE_BOX)

static void
show_place(CpGroupsPage *self, CpGraphCard *card, guint place)
{
  const CpDendrogram *dendrogram = cp_catalogue_get_dendrogram(self->catalogue);
  const CpGroups *groups = cp_catalogue_get_groups(self->catalogue);
  guint graph = cp_dendrogram_get_graph(dendrogram, place);
  g_autofree char *group = g_strdup_printf(
      _("group %'u"), groups->of_item[cp_dendrogram_get_member(dendrogram, place)] + 1);

  cp_graph_card_show(card, self->catalogue,
                     cp_shelf_get_entry(cp_catalogue_get_shelf(self->catalogue), graph)->graph,
                     dendrogram->names->pdata[graph], group);
}

static void
show_pair(CpGroupsPage *self)
{
  CpCell cell;
  gboolean has_cell = cp_cluster_view_get_cell(self->map, &cell);

  gtk_widget_set_visible(self->hint, !has_cell);
  gtk_widget_set_visible(self->pair, has_cell);
  if (!has_cell)
    return;

  double similarity = cp_dendrogram_get_similarity(cp_catalogue_get_dendrogram(self->catalogue),
                                                   cell.row, cell.column);
  g_autofree char *number = cp_format_similarity(similarity, 3);
  show_place(self, self->row, cell.row);
  show_place(self, self->column, cell.column);
  if (isnan(similarity))
    gtk_label_set_text(self->similarity, _("Cannot be matched"));
  else
    cp_label_printf(self->similarity, _("Similarity %s"), number);
}

static void
on_cut_changed(CpGroupsPage *self)
{
  const CpLinkage *linkage = cp_catalogue_get_dendrogram(self->catalogue)->clustering->linkage;
  const CpGroups *groups = cp_catalogue_get_groups(self->catalogue);
  gboolean is_automatic = cp_catalogue_is_cut_automatically(self->catalogue);
  g_autofree char *least = cp_format_similarity(1 - groups->height, 3);

  self->is_following = TRUE;
  gtk_spin_button_set_range(self->count, linkage->n_items - linkage->n_merges, linkage->n_items);
  gtk_spin_button_set_value(self->count, groups->n_groups);
  self->is_following = FALSE;
  if (is_automatic && gtk_widget_is_focus(self->automatic))
    gtk_widget_grab_focus(GTK_WIDGET(self->count));
  gtk_widget_set_sensitive(self->automatic, !is_automatic);
  if (groups->n_merges == 0)
    gtk_label_set_text(self->cut, _("Each graph is a group of its own."));
  else
    cp_label_printf(self->cut, _("Graphs with a similarity of %s or more share a group."), least);
  show_pair(self);
}

static void
on_count_changed(CpGroupsPage *self)
{
  if (!self->is_following && cp_catalogue_get_groups(self->catalogue))
    cp_catalogue_cut_at_count(self->catalogue, gtk_spin_button_get_value_as_int(self->count));
}

static void
cut_automatically(CpGroupsPage *self)
{
  if (cp_catalogue_get_groups(self->catalogue))
    cp_catalogue_cut_automatically(self->catalogue);
}

static void
step_count(GtkWidget *widget, const char *action, GVariant *steps)
{
  gtk_spin_button_spin(CP_GROUPS_PAGE(widget)->count, GTK_SPIN_USER_DEFINED,
                       g_variant_get_int32(steps));
}

void
cp_groups_page_fit(CpGroupsPage *self)
{
  cp_canvas_fit(CP_CANVAS(self->map));
}

void
cp_groups_page_attach(CpGroupsPage *self, CpCatalogue *catalogue)
{
  self->catalogue = catalogue;
  cp_cluster_view_attach(self->map, catalogue);
  cp_work_view_attach(self->work, catalogue, CP_WORK_GROUPING);
  cp_signal_follow(catalogue, "cut-changed", on_cut_changed, self);
  cp_signal_follow(self->map, "cell-changed", show_pair, self);
}

static void
cp_groups_page_class_init(CpGroupsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  g_type_ensure(CP_TYPE_CLUSTER_VIEW);
  g_type_ensure(CP_TYPE_GRAPH_CARD);
  g_type_ensure(CP_TYPE_WORK_VIEW);
  gtk_widget_class_install_action(widget_class, "groups.step-count", "i", step_count);
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("groups-page"));
  gtk_widget_class_bind_template_child(widget_class, CpGroupsPage, work);
  gtk_widget_class_bind_template_child(widget_class, CpGroupsPage, map);
  gtk_widget_class_bind_template_child(widget_class, CpGroupsPage, count);
  gtk_widget_class_bind_template_child(widget_class, CpGroupsPage, automatic);
  gtk_widget_class_bind_template_child(widget_class, CpGroupsPage, cut);
  gtk_widget_class_bind_template_child(widget_class, CpGroupsPage, hint);
  gtk_widget_class_bind_template_child(widget_class, CpGroupsPage, pair);
  gtk_widget_class_bind_template_child(widget_class, CpGroupsPage, row);
  gtk_widget_class_bind_template_child(widget_class, CpGroupsPage, column);
  gtk_widget_class_bind_template_child(widget_class, CpGroupsPage, similarity);
  gtk_widget_class_bind_template_callback(widget_class, on_count_changed);
  gtk_widget_class_bind_template_callback(widget_class, cut_automatically);
}

static void
cp_groups_page_init(CpGroupsPage *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
