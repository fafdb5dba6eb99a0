#include "cp-recent.h"

#include "cp-job.h"
#include "cp-signal.h"

#define KEY "recent"
#define MAX_ENTRIES 10

struct _CpRecent {
  GObject parent_instance;
  GSettings *settings;
  GPtrArray *entries;
  GCancellable *job;
};

G_DEFINE_FINAL_TYPE(CpRecent, cp_recent, G_TYPE_OBJECT)

static guint changed_signal;

static void
entry_free(gpointer data)
{
  CpRecentEntry *entry = data;

  g_strfreev(entry->paths);
  g_free(entry->title);
  g_free(entry->place);
  g_free(entry);
}

static char *
dup_place(const char *path)
{
  g_autofree char *folder = g_path_get_dirname(path);
  const char *home = g_get_home_dir();
  const char *rest = g_str_has_prefix(folder, home) ? folder + strlen(home) : NULL;
  g_autofree char *place =
      rest && (!*rest || *rest == '/') ? g_strconcat("~", rest, NULL) : g_strdup(folder);

  return g_filename_display_name(place);
}

/* Returns whether all its files are there. */
static gboolean
describe(CpRecentEntry *entry)
{
  g_auto(GStrv) names = g_new0(char *, g_strv_length(entry->paths) + 1);

  for (guint i = 0; entry->paths[i]; i++) {
    if (!g_file_test(entry->paths[i], G_FILE_TEST_EXISTS))
      return FALSE;
    names[i] = g_filename_display_basename(entry->paths[i]);
  }
  if (!names[0])
    return FALSE;
  entry->title = g_strjoinv(" ↔ ", names);
  entry->place = dup_place(entry->paths[0]);
  entry->is_folder = g_file_test(entry->paths[0], G_FILE_TEST_IS_DIR);
  return TRUE;
}

static void
drop_missing(gpointer data, GCancellable *cancellable, GError **error)
{
  GPtrArray *entries = data;

  for (guint i = entries->len; i-- > 0;)
    if (!describe(entries->pdata[i]))
      g_ptr_array_remove_index(entries, i);
}

static void
on_checked(gpointer owner, gpointer entries, const GError *error)
{
  CpRecent *self = owner;

  g_ptr_array_unref(self->entries);
  self->entries = g_ptr_array_ref(entries);
  g_signal_emit(self, changed_signal, 0);
}

void
cp_recent_refresh(CpRecent *self)
{
  static const CpJobKind kind = {drop_missing, on_checked, (GDestroyNotify)g_ptr_array_unref};
  g_autoptr(GVariant) stored = g_settings_get_value(self->settings, KEY);
  GPtrArray *entries = g_ptr_array_new_with_free_func(entry_free);

  for (gsize i = 0; i < MIN(g_variant_n_children(stored), MAX_ENTRIES); i++) {
    CpRecentEntry *entry = g_new0(CpRecentEntry, 1);

    g_variant_get_child(stored, i, "^aay", &entry->paths);
    g_ptr_array_add(entries, entry);
  }
  cp_job_start(&kind, &self->job, self, entries);
}

gboolean
cp_recent_add(const char *const *paths)
{
  g_autoptr(GSettings) settings = g_settings_new(CP_APP_ID);
  g_autoptr(GVariant) stored = g_settings_get_value(settings, KEY);
  g_autoptr(GVariant) newest = g_variant_ref_sink(g_variant_new_bytestring_array(paths, -1));
  GVariantBuilder list;

  g_variant_builder_init(&list, g_variant_get_type(stored));
  g_variant_builder_add_value(&list, newest);
  for (gsize i = 0, n = 1; i < g_variant_n_children(stored) && n < MAX_ENTRIES; i++) {
    g_autoptr(GVariant) older = g_variant_get_child_value(stored, i);

    if (!g_variant_equal(older, newest)) {
      g_variant_builder_add_value(&list, older);
      n++;
    }
  }
  return g_settings_set_value(settings, KEY, g_variant_builder_end(&list));
}

void
cp_recent_clear(CpRecent *self)
{
  g_settings_reset(self->settings, KEY);
}

const GPtrArray *
cp_recent_get_entries(CpRecent *self)
{
  return self->entries;
}

CpRecent *
cp_recent_new(GSettings *settings)
{
  CpRecent *self = g_object_new(CP_TYPE_RECENT, NULL);

  self->settings = g_object_ref(settings);
  cp_signal_follow(settings, "changed::" KEY, cp_recent_refresh, self);
  cp_recent_refresh(self);
  return self;
}

static void
cp_recent_finalize(GObject *object)
{
  CpRecent *self = CP_RECENT(object);

  cp_job_cancel(&self->job);
  g_ptr_array_unref(self->entries);
  g_object_unref(self->settings);
  G_OBJECT_CLASS(cp_recent_parent_class)->finalize(object);
}

static void
cp_recent_class_init(CpRecentClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = cp_recent_finalize;
  changed_signal = cp_signal_new("changed", klass);
}

static void
cp_recent_init(CpRecent *self)
{
  self->entries = g_ptr_array_new();
}
