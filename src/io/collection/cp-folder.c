#include "cp-folder.h"

#include "cp-number.h"
#include "cp-words.h"

/* Extensions that say nothing of the content, and names that go with them. */
#define LOOSE_EXTENSIONS "csv tsv tab txt dat json xml"
#define NOTE_NAMES                                                                                 \
  "about authors changelog citation copying credits description index info licence license "       \
  "manifest metadata notes readme"

/* A shorter name, without its extension, may well be a vertex's too. */
#define SHORTEST_STEM 4

static int
compare_paths(gconstpointer first, gconstpointer second)
{
  return strverscmp(*(char *const *)first, *(char *const *)second);
}

static const char *
find_base_name(const char *path)
{
  const char *slash = strrchr(path, G_DIR_SEPARATOR);

  return slash ? slash + 1 : path;
}

static char *
dup_stem(const char *path)
{
  const char *name = find_base_name(path);

  return g_strndup(name, strcspn(name, "."));
}

static gboolean
has_graph_extension(const char *path)
{
  g_autofree char *extension = cp_dup_extension(find_base_name(path));

  return cp_is_graph_extension(extension);
}

static gboolean
is_named_as_note(const char *path)
{
  g_autofree char *extension = cp_dup_extension(find_base_name(path));
  g_autofree char *stem = dup_stem(path);

  return cp_is_one_of(stem, NOTE_NAMES) &&
         (cp_is_one_of(extension, LOOSE_EXTENSIONS) || !cp_is_graph_extension(extension));
}

/* Where extensions tie, a format that can only be a graph wins. */
static void
describe_files(CpFolder *folder)
{
  g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  guint best = 0;

  for (guint i = 0; i < folder->files->len; i++) {
    const char *name = find_base_name(folder->files->pdata[i]);
    g_autofree char *stem = dup_stem(name);
    g_autofree char *extension = cp_dup_extension(name);
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, extension)) + 1;
    guint score = 2 * count + !cp_is_one_of(extension, LOOSE_EXTENSIONS);

    if (score > best) {
      best = score;
      g_free(folder->usual_extension);
      folder->usual_extension = g_strdup(extension);
    }
    g_hash_table_insert(counts, g_steal_pointer(&extension), GUINT_TO_POINTER(count));
    if (strchr(name, '.'))
      g_hash_table_add(folder->names, g_strdup(name));
    if (strlen(stem) >= SHORTEST_STEM && !cp_is_number(stem))
      g_hash_table_add(folder->names, g_steal_pointer(&stem));
  }
}

static CpFolder *
folder_new(void)
{
  CpFolder folder = {g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};

  return g_memdup2(&folder, sizeof folder);
}

CpFolder *
cp_folder_new_for_list(const char *const *paths)
{
  CpFolder *folder = folder_new();

  folder->is_list = TRUE;
  for (; *paths; paths++)
    g_ptr_array_add(folder->files, g_strdup(*paths));
  describe_files(folder);
  return folder;
}

CpFolder *
cp_folder_list(const char *path, const CpReadOptions *options, GError **error)
{
  g_autoptr(GDir) directory = g_dir_open(path, 0, error);
  g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
  gboolean goes_by_extension = FALSE;

  if (!directory)
    return NULL;
  for (const char *name; (name = g_dir_read_name(directory));)
    if (*name != '.') {
      g_ptr_array_add(all, g_build_filename(path, name, NULL));
      goes_by_extension |= !options->format && has_graph_extension(name) && !is_named_as_note(name);
    }
  g_ptr_array_sort(all, compare_paths);

  CpFolder *folder = folder_new();
  for (guint i = 0; i < all->len; i++) {
    const char *file = all->pdata[i];
    /* A dangling link is kept, to be reported. */
    gboolean is_kept =
        (!goes_by_extension || has_graph_extension(file)) && !is_named_as_note(file) &&
        (g_file_test(file, G_FILE_TEST_IS_REGULAR) || !g_file_test(file, G_FILE_TEST_EXISTS));

    g_ptr_array_add(is_kept ? folder->files : folder->passed_over, g_strdup(file));
  }
  describe_files(folder);
  return folder;
}

void
cp_folder_free(CpFolder *folder)
{
  g_ptr_array_unref(folder->files);
  g_ptr_array_unref(folder->passed_over);
  g_hash_table_unref(folder->names);
  g_free(folder->usual_extension);
  g_free(folder);
}

static gboolean
names_a_file(const CpFolder *folder, const char *id, gboolean stems_count)
{
  g_autofree char *name = g_strdup(find_base_name(id));

  cp_cut_record_number(name);

  g_autofree char *extension = cp_dup_extension(name);
  if (!*extension)
    return stems_count && g_hash_table_contains(folder->names, name);
  return g_hash_table_contains(folder->names, name) ||
         g_str_equal(extension, folder->usual_extension);
}

/* As a list of classes is, or an earlier run's result; a tree of merges names them in file_a. Files
 * may also be named after vertices, as a gene's network is, but then each holds its own. */
static gboolean
is_about_files(const CpFolder *folder, const char *path, const CpGraph *graph,
               const CpImport *import)
{
  g_autofree char *stem = dup_stem(path);
  g_autofree guint8 *is_file = g_new(guint8, graph->n_vertices);
  gboolean stems_count = import->ends_guessed;
  guint count = 0;

  for (guint u = 0; u < graph->n_vertices; u++)
    stems_count &= !g_str_equal(graph->ids[u], stem);
  for (guint u = 0; u < graph->n_vertices; u++)
    is_file[u] = names_a_file(folder, graph->ids[u], stems_count);
  for (guint e = 0; e < graph->n_edges; e++)
    count += is_file[graph->edges[e].source] || is_file[graph->edges[e].target];
  return 2 * count > graph->n_edges || cp_attribute_find(graph->edge_attributes, "file_a");
}

/* Prose and tables of properties, taken for edge lists, fall apart into stars. */
static gboolean
is_mostly_stars(const CpGraph *graph)
{
  guint n_inner = 0;

  for (guint e = 0; e < graph->n_edges; e++)
    n_inner += cp_graph_degree(graph, graph->edges[e].source) > 1 &&
               cp_graph_degree(graph, graph->edges[e].target) > 1;
  return 4 * n_inner < graph->n_edges;
}

gboolean
cp_folder_disowns(const CpFolder *folder, const char *path, const CpGraph *graph,
                  const CpImport *import)
{
  g_autofree char *extension = cp_dup_extension(find_base_name(path));
  gboolean is_odd =
      !g_str_equal(extension, folder->usual_extension) &&
      (cp_is_one_of(extension, LOOSE_EXTENSIONS) || !cp_is_graph_extension(extension));

  if (graph && import->is_table && is_about_files(folder, path, graph, import))
    return TRUE;
  if (!is_odd)
    return FALSE;
  if (folder->is_list)
    return is_named_as_note(path) && g_file_test(path, G_FILE_TEST_EXISTS);
  return graph ? import->ends_guessed && is_mostly_stars(graph) : cp_is_one_of(extension, "txt");
}
