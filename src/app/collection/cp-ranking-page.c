#include "cp-ranking-page.h"

#include "cp-graph-card.h"
#include "cp-hit-list.h"
#include "cp-hit-row.h"
#include "cp-signal.h"
#include "cp-widgets.h"
#include "cp-work-view.h"

struct _CpRankingPage {
  GtkBox parent_instance;
  CpCatalogue *catalogue;
  const CpHits *listed; /* only ever compared */
  GHashTable *bound;    /* the GtkListItems that show a row */

  CpHitList *list;
  CpGraphCard *query;
  GtkEditable *search;
  CpWorkView *work;
  GtkWidget *scroller;
  GtkListView *rows;
  GtkWidget *empty;
};

G_DEFINE_FINAL_TYPE(CpRankingPage, cp_ranking_page, GTK_TYPE_BOX)

static void
on_setup(CpRankingPage *self, GtkListItem *item)
{
  gtk_list_item_set_child(item, g_object_new(CP_TYPE_HIT_ROW, NULL));
}

static void
show_row(gpointer item, gpointer unused, gpointer data)
{
  CpRankingPage *self = data;

  cp_hit_row_show(CP_HIT_ROW(gtk_list_item_get_child(item)), self->catalogue,
                  cp_hit_list_get_rank(self->list, gtk_list_item_get_position(item)));
}

static void
on_bind(CpRankingPage *self, GtkListItem *item)
{
  g_hash_table_add(self->bound, item);
  show_row(item, NULL, self);
}

static void
on_unbind(CpRankingPage *self, GtkListItem *item)
{
  g_hash_table_remove(self->bound, item);
}

static void
fill_list(CpRankingPage *self)
{
  if (gtk_widget_get_focus_child(self->scroller))
    cp_ranking_page_focus_search(self);
  self->listed = cp_catalogue_get_hits(self->catalogue);
  cp_hit_list_fill(self->list, self->catalogue, gtk_editable_get_text(self->search));
  gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->rows)), 0);
  g_hash_table_foreach(self->bound, show_row, self);

  gboolean has_rows = g_list_model_get_n_items(G_LIST_MODEL(self->list)) > 0;
  gtk_widget_set_visible(self->scroller, has_rows);
  gtk_widget_set_visible(self->empty, !has_rows);
}

static void
on_changed(CpRankingPage *self)
{
  cp_graph_card_show(self->query, self->catalogue, cp_catalogue_get_query(self->catalogue),
                     cp_catalogue_get_query_name(self->catalogue), NULL);
  if (self->listed != cp_catalogue_get_hits(self->catalogue))
    fill_list(self);
}

static void
on_row_activated(CpRankingPage *self, guint row)
{
  const CpHit *hit = &g_array_index(cp_catalogue_get_hits(self->catalogue)->hits, CpHit,
                                    cp_hit_list_get_rank(self->list, row));

  cp_catalogue_choose_pair(
      self->catalogue, cp_catalogue_get_query(self->catalogue),
      cp_shelf_get_entry(cp_catalogue_get_shelf(self->catalogue), hit->graph)->graph);
}

static void
focus_rows(CpRankingPage *self)
{
  gtk_widget_child_focus(GTK_WIDGET(self->rows), GTK_DIR_TAB_FORWARD);
}

static void
clear_search(CpRankingPage *self)
{
  gtk_editable_set_text(self->search, "");
}

/* The search that found the graph would hide most of its ranking. */
static void
use_as_query(GtkWidget *widget, const char *action, GVariant *index)
{
  CpRankingPage *self = CP_RANKING_PAGE(widget);
  const CpShelf *shelf = cp_catalogue_get_shelf(self->catalogue);
  guint graph = g_variant_get_uint32(index);

  cp_catalogue_set_query(self->catalogue, cp_shelf_get_entry(shelf, graph)->graph,
                         shelf->names->pdata[graph]);
  clear_search(self);
}

void
cp_ranking_page_focus_search(CpRankingPage *self)
{
  gtk_widget_grab_focus(GTK_WIDGET(self->search));
}

void
cp_ranking_page_attach(CpRankingPage *self, CpCatalogue *catalogue)
{
  self->catalogue = catalogue;
  cp_signal_follow(catalogue, "changed", on_changed, self);
  cp_work_view_attach(self->work, catalogue, CP_WORK_RANKING);
}

static void
cp_ranking_page_finalize(GObject *object)
{
  g_hash_table_unref(CP_RANKING_PAGE(object)->bound);
  G_OBJECT_CLASS(cp_ranking_page_parent_class)->finalize(object);
}

static void
cp_ranking_page_class_init(CpRankingPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->finalize = cp_ranking_page_finalize;
  g_type_ensure(CP_TYPE_GRAPH_CARD);
  g_type_ensure(CP_TYPE_HIT_LIST);
  g_type_ensure(CP_TYPE_WORK_VIEW);
  gtk_widget_class_install_action(widget_class, "ranking.use-as-query", "u", use_as_query);
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("ranking-page"));
  gtk_widget_class_bind_template_child(widget_class, CpRankingPage, list);
  gtk_widget_class_bind_template_child(widget_class, CpRankingPage, query);
  gtk_widget_class_bind_template_child(widget_class, CpRankingPage, search);
  gtk_widget_class_bind_template_child(widget_class, CpRankingPage, work);
  gtk_widget_class_bind_template_child(widget_class, CpRankingPage, scroller);
  gtk_widget_class_bind_template_child(widget_class, CpRankingPage, rows);
  gtk_widget_class_bind_template_child(widget_class, CpRankingPage, empty);
  gtk_widget_class_bind_template_callback(widget_class, on_setup);
  gtk_widget_class_bind_template_callback(widget_class, on_bind);
  gtk_widget_class_bind_template_callback(widget_class, on_unbind);
  gtk_widget_class_bind_template_callback(widget_class, fill_list);
  gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback(widget_class, focus_rows);
  gtk_widget_class_bind_template_callback(widget_class, clear_search);
}

static void
cp_ranking_page_init(CpRankingPage *self)
{
  self->bound = g_hash_table_new(NULL, NULL);
  gtk_widget_init_template(GTK_WIDGET(self));
}
