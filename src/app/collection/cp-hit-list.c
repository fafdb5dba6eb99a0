#include "cp-hit-list.h"

struct _CpHitList {
  GObject parent_instance;
  GArray *ranks;
};

static void list_model_init(GListModelInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(CpHitList, cp_hit_list, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

void
cp_hit_list_fill(CpHitList *self, CpCatalogue *catalogue, const char *text)
{
  const CpHits *hits = cp_catalogue_get_hits(catalogue);
  g_autofree char *sought = g_strstrip(g_utf8_casefold(text, -1));
  guint n_before = self->ranks->len;

  g_array_set_size(self->ranks, 0);
  for (guint rank = 0; hits && rank < hits->hits->len; rank++) {
    guint graph = g_array_index(hits->hits, CpHit, rank).graph;

    if (strstr(cp_catalogue_get_shelf(catalogue)->folded->pdata[graph], sought))
      g_array_append_val(self->ranks, rank);
  }

  guint n_kept = MIN(n_before, self->ranks->len);
  g_list_model_items_changed(G_LIST_MODEL(self), n_kept, n_before - n_kept,
                             self->ranks->len - n_kept);
}

guint
cp_hit_list_get_rank(CpHitList *self, guint row)
{
  return g_array_index(self->ranks, guint, row);
}

static GType
get_item_type(GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
count_items(GListModel *model)
{
  return CP_HIT_LIST(model)->ranks->len;
}

/* An item holds nothing: its position says what it is. */
static gpointer
get_item(GListModel *model, guint row)
{
  return row < count_items(model) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init(GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = count_items;
  interface->get_item = get_item;
}

static void
cp_hit_list_finalize(GObject *object)
{
  g_array_unref(CP_HIT_LIST(object)->ranks);
  G_OBJECT_CLASS(cp_hit_list_parent_class)->finalize(object);
}

static void
cp_hit_list_class_init(CpHitListClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = cp_hit_list_finalize;
}

static void
cp_hit_list_init(CpHitList *self)
{
  self->ranks = g_array_new(FALSE, FALSE, sizeof(guint));
}
