#include "cp-pair-list.h"

/* A row is known by its key: A's vertices are numbered first, and B's after them. */
struct _CpPairList {
  GObject parent_instance;
  CpSession *session;
  CpResult *result; /* that the order is for */
  guint n_keys;
  guint *sorted;
  GArray *rows;
  GPtrArray *items; /* by key; made when asked for */
  GPtrArray *names; /* the same, in folded case */

  CpPairOrder order;
  gboolean descending;
  CpPairFilter filter;
  char *text;
};

static void list_model_init(GListModelInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE(CpPairList, cp_pair_list, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, list_model_init))

typedef struct {
  guint key;
  guint group; /* comes before the direction applies */
  double number;
  const char *text;
} Rank;

static GQuark key_quark;

static CpPair
describe(CpPairList *self, guint key)
{
  const CpMatching *checked = cp_session_get_checked(self->session);

  return key < checked->n_a ? cp_session_describe(self->session, key, checked->of_a[key])
                            : cp_session_describe(self->session, CP_NONE, key - checked->n_a);
}

/* The name and then, where it differs, the id. */
static const char *
get_name(CpPairList *self, CpSide side, guint vertex)
{
  if (vertex == CP_NONE)
    return "";

  const CpGraph *graph = side == CP_SIDE_A ? self->result->a : self->result->b;
  gpointer *name =
      &self->names->pdata[vertex + (side == CP_SIDE_A ? 0 : self->result->a->n_vertices)];
  if (!*name) {
    g_autofree char *both = g_strjoin("\n", graph->labels[vertex], graph->ids[vertex], NULL);

    *name = g_utf8_casefold(both, -1);
  }
  return *name;
}

static Rank
rank(CpPairList *self, guint key)
{
  CpPair pair = describe(self, key);
  gboolean is_unmatched = pair.a == CP_NONE || pair.b == CP_NONE;

  switch (self->order) {
  case CP_BY_NAME_A:
    return (Rank){key, pair.a == CP_NONE, .text = get_name(self, CP_SIDE_A, pair.a)};
  case CP_BY_NAME_B:
    return (Rank){key, pair.b == CP_NONE, .text = get_name(self, CP_SIDE_B, pair.b)};
  case CP_BY_STATUS:
    return (Rank){key, pair.status == CP_PAIR_UNCHECKED && !pair.is_wrong,
                  pair.is_wrong ? -1.0 : pair.status};
  case CP_BY_NOTE:
    return (Rank){key, !pair.note, .text = pair.note};
  default:
    return (Rank){key, pair.is_checked ? 2 : is_unmatched, is_unmatched ? 0 : pair.confidence};
  }
}

static int
compare_ranks(gconstpointer first, gconstpointer second, gpointer descending)
{
  const Rank *x = first;
  const Rank *y = second;
  int order = x->text && y->text ? strverscmp(x->text, y->text)
                                 : (x->number > y->number) - (x->number < y->number);

  if (x->group != y->group)
    return x->group < y->group ? -1 : 1;
  return descending ? -order : order;
}

static void
sort_keys(CpPairList *self)
{
  g_autofree Rank *ranks = g_new(Rank, self->n_keys + 1);

  for (guint key = 0; key < self->n_keys; key++)
    ranks[key] = rank(self, key);
  g_qsort_with_data(ranks, (int)self->n_keys, sizeof *ranks, compare_ranks,
                    GINT_TO_POINTER(self->descending));
  for (guint i = 0; i < self->n_keys; i++)
    self->sorted[i] = ranks[i].key;
}

static gboolean
holds_text(CpPairList *self, const CpPair *pair)
{
  g_autofree char *note = pair->note ? g_utf8_casefold(pair->note, -1) : NULL;

  return strstr(get_name(self, CP_SIDE_A, pair->a), self->text) ||
         strstr(get_name(self, CP_SIDE_B, pair->b), self->text) ||
         (note && strstr(note, self->text));
}

static gboolean
is_listed(CpPairList *self, const CpMatching *checked, guint key)
{
  if (key >= checked->n_a && checked->of_b[key - checked->n_a] != CP_NONE)
    return FALSE;
  if (!cp_selection_admits(cp_session_get_selection(self->session),
                           key < checked->n_a ? key : CP_NONE,
                           key < checked->n_a ? CP_NONE : key - checked->n_a))
    return FALSE;
  if (self->filter == CP_SHOW_ALL && !*self->text)
    return TRUE;

  CpPair pair = describe(self, key);
  const gboolean passes[] = {
      [CP_SHOW_ALL] = TRUE,
      [CP_SHOW_UNCHECKED] = !pair.is_checked,
      [CP_SHOW_DOUBTFUL] = !pair.is_checked && pair.confidence < CP_CONFIDENT,
      [CP_SHOW_CHECKED] = pair.is_checked,
      [CP_SHOW_MOVED] = pair.has_moved,
      [CP_SHOW_UNMATCHED] = pair.a == CP_NONE || pair.b == CP_NONE,
      [CP_SHOW_WRONG] = pair.is_wrong,
      [CP_SHOW_NOTED] = pair.note != NULL,
  };
  return passes[self->filter] && (!*self->text || holds_text(self, &pair));
}

/* Reports only the stretch that differs, so that views keep their place. */
static void
list_rows(CpPairList *self)
{
  const CpMatching *checked = cp_session_get_checked(self->session);
  g_autoptr(GArray) old = self->rows;
  GArray *rows = self->rows = g_array_new(FALSE, FALSE, sizeof(guint));
  guint head = 0;
  guint tail = 0;

  for (guint i = 0; i < self->n_keys; i++)
    if (is_listed(self, checked, self->sorted[i]))
      g_array_append_val(rows, self->sorted[i]);

  guint shared = MIN(old->len, rows->len);
  while (head < shared && g_array_index(old, guint, head) == g_array_index(rows, guint, head))
    head++;
  while (head + tail < shared && g_array_index(old, guint, old->len - 1 - tail) ==
                                     g_array_index(rows, guint, rows->len - 1 - tail))
    tail++;
  if (head + tail < MAX(old->len, rows->len))
    g_list_model_items_changed(G_LIST_MODEL(self), head, old->len - head - tail,
                               rows->len - head - tail);
}

static void
set_result(CpPairList *self, CpResult *result)
{
  g_autoptr(CpResult) old = self->result;

  self->n_keys = 0;
  list_rows(self);
  self->result = result ? cp_result_ref(result) : NULL;
  if (!old || !result || old->a != result->a || old->b != result->b) {
    g_ptr_array_set_size(self->items, 0);
    g_ptr_array_set_size(self->names, 0);
  }
  if (!result)
    return;
  self->n_keys = result->a->n_vertices + result->b->n_vertices;
  self->sorted = g_renew(guint, self->sorted, self->n_keys + 1);
  g_ptr_array_set_size(self->items, (int)self->n_keys);
  g_ptr_array_set_size(self->names, (int)self->n_keys);
  sort_keys(self);
}

gboolean
cp_pair_list_update(CpPairList *self)
{
  CpResult *result = cp_session_get_latest_result(self->session);
  gboolean is_new = result != self->result;

  if (is_new)
    set_result(self, result);
  list_rows(self);
  return is_new;
}

void
cp_pair_list_sort(CpPairList *self, CpPairOrder order, gboolean descending)
{
  self->order = order;
  self->descending = descending;
  set_result(self, cp_session_get_latest_result(self->session));
  list_rows(self);
}

void
cp_pair_list_filter(CpPairList *self, CpPairFilter filter, const char *text)
{
  self->filter = filter;
  g_free(self->text);
  self->text = g_strstrip(g_utf8_casefold(text, -1));
  cp_pair_list_update(self);
}

gboolean
cp_pair_list_get_pair(CpPairList *self, gpointer item, CpPair *pair)
{
  guint key = item ? GPOINTER_TO_UINT(g_object_get_qdata(item, key_quark)) : CP_NONE;

  if (key >= self->n_keys || self->result != cp_session_get_latest_result(self->session))
    return FALSE;
  *pair = describe(self, key);
  return TRUE;
}

guint
cp_pair_list_find(CpPairList *self, guint a, guint b)
{
  if (!self->result || (a == CP_NONE && b == CP_NONE))
    return CP_NONE;

  guint key = a != CP_NONE ? a : self->result->a->n_vertices + b;
  for (guint row = 0; row < self->rows->len; row++)
    if (g_array_index(self->rows, guint, row) == key)
      return row;
  return CP_NONE;
}

CpPairList *
cp_pair_list_new(CpSession *session)
{
  CpPairList *self = g_object_new(CP_TYPE_PAIR_LIST, NULL);

  self->session = session;
  return self;
}

static GType
get_item_type(GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items(GListModel *model)
{
  return CP_PAIR_LIST(model)->rows->len;
}

static gpointer
get_item(GListModel *model, guint position)
{
  CpPairList *self = CP_PAIR_LIST(model);

  if (position >= self->rows->len)
    return NULL;

  guint key = g_array_index(self->rows, guint, position);
  if (!self->items->pdata[key]) {
    self->items->pdata[key] = g_object_new(G_TYPE_OBJECT, NULL);
    g_object_set_qdata(self->items->pdata[key], key_quark, GUINT_TO_POINTER(key));
  }
  return g_object_ref(self->items->pdata[key]);
}

static void
list_model_init(GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

static void
cp_pair_list_finalize(GObject *object)
{
  CpPairList *self = CP_PAIR_LIST(object);

  g_clear_pointer(&self->result, cp_result_unref);
  g_free(self->sorted);
  g_array_unref(self->rows);
  g_ptr_array_unref(self->items);
  g_ptr_array_unref(self->names);
  g_free(self->text);
  G_OBJECT_CLASS(cp_pair_list_parent_class)->finalize(object);
}

static void
cp_pair_list_class_init(CpPairListClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = cp_pair_list_finalize;
  key_quark = g_quark_from_static_string("cp-pair-key");
}

static void
drop_item(gpointer item)
{
  g_clear_object(&item);
}

static void
cp_pair_list_init(CpPairList *self)
{
  self->rows = g_array_new(FALSE, FALSE, sizeof(guint));
  self->items = g_ptr_array_new_with_free_func(drop_item);
  self->names = g_ptr_array_new_with_free_func(g_free);
  self->text = g_strdup("");
}
