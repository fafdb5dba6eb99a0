#include "census.h"

static GMutex lock;
static GHashTable *counts;
static GObjectClass plain;

static void
add(GObject *object, int change)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  gpointer type = GSIZE_TO_POINTER(G_OBJECT_TYPE(object));

  g_hash_table_insert(counts, type,
                      GINT_TO_POINTER(GPOINTER_TO_INT(g_hash_table_lookup(counts, type)) + change));
}

static void
constructed(GObject *object)
{
  add(object, 1);
  plain.constructed(object);
}

static void
finalize(GObject *object)
{
  add(object, -1);
  plain.finalize(object);
}

void
census_start(void)
{
  GObjectClass *class = g_type_class_ref(G_TYPE_OBJECT);

  counts = g_hash_table_new(NULL, NULL);
  plain = *class;
  class->constructed = constructed;
  class->finalize = finalize;
}

int
census_count(GType type)
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);

  return GPOINTER_TO_INT(g_hash_table_lookup(counts, GSIZE_TO_POINTER(type)));
}

void
census_visit(void (*visit)(GType type, int count))
{
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  GHashTableIter iterator;
  gpointer type, count;

  g_hash_table_iter_init(&iterator, counts);
  while (g_hash_table_iter_next(&iterator, &type, &count))
    visit(GPOINTER_TO_SIZE(type), GPOINTER_TO_INT(count));
}
