/* The caller's thread walks through the files and cuts them into pieces; all threads then read a
 * round of pieces. */
#include "cp-collection.h"

#include "cp-folder.h"
#include "cp-formats.h"
#include "cp-limits.h"
#include "cp-records.h"
#include "cp-words.h"

#include <glib/gi18n-lib.h>
#include <omp.h>
#include <sys/stat.h>

#define ROUND_PIECES 512
#define ROUND_BYTES ((gsize)16 << 20)

typedef struct {
  char *path;
  const CpFolder *folder; /* or the list of paths, in which it was found */
  gsize size;
} File;

/* One graph to read. */
typedef struct {
  const File *file;
  guint number;     /* among the file's graphs, or 0 if it is not known to have several */
  CpSource *source; /* loaded if it is a record */
  CpEntry entry;
} Piece;

struct CpCollectionReader {
  CpReadOptions options;
  CpShard shard;
  GCancellable *cancellable;
  GPtrArray *folders;
  GArray *files;
  CpCollection *unlisted; /* what listing the folders left out, until it is handed over */
  guint next_file;
  CpRecords *records; /* of the next file, while it is being cut */
  gsize bytes_done;
  gsize bytes;
};

static void
file_clear(gpointer file)
{
  g_free(((File *)file)->path);
}

static void
add_file(CpCollectionReader *reader, const char *path, const CpFolder *folder)
{
  struct stat status;
  File file = {g_strdup(path), folder, 1 + (stat(path, &status) == 0 ? status.st_size : 0)};

  g_array_append_val(reader->files, file);
  reader->bytes += file.size;
}

/* What belongs to no shard is reported by the first. */
static void
add_folder(CpCollectionReader *reader, const char *path)
{
  g_autoptr(GError) error = NULL;
  g_autofree char *name = g_filename_display_name(path);
  CpFolder *folder = cp_folder_list(path, &reader->options, &error);

  if (!folder) {
    if (reader->shard.index == 0)
      cp_collection_skip(reader->unlisted, name, error->message);
    return;
  }
  g_ptr_array_add(reader->folders, folder);
  for (guint i = 0; i < folder->files->len; i++)
    add_file(reader, folder->files->pdata[i], folder);
  for (guint i = 0; i < folder->passed_over->len && reader->shard.index == 0; i++)
    g_ptr_array_add(reader->unlisted->passed_over,
                    g_filename_display_name(folder->passed_over->pdata[i]));
}

CpCollectionReader *
cp_collection_reader_new(const char *const *paths, const CpReadOptions *options, CpShard shard,
                         GCancellable *cancellable)
{
  CpCollectionReader *reader = g_new(CpCollectionReader, 1);

  *reader = (CpCollectionReader){
      .options = options ? *options : (CpReadOptions){0},
      .shard = shard,
      .cancellable = cancellable,
      .folders = g_ptr_array_new_with_free_func((GDestroyNotify)cp_folder_free),
      .files = g_array_new(FALSE, FALSE, sizeof(File)),
      .unlisted = cp_collection_new(),
  };
  g_array_set_clear_func(reader->files, file_clear);
  g_ptr_array_add(reader->folders, cp_folder_new_for_list(paths));
  for (; *paths && !g_cancellable_is_cancelled(cancellable); paths++)
    if (g_file_test(*paths, G_FILE_TEST_IS_DIR))
      add_folder(reader, *paths);
    else
      add_file(reader, *paths, reader->folders->pdata[0]);
  return reader;
}

void
cp_collection_reader_free(CpCollectionReader *reader)
{
  g_clear_pointer(&reader->records, cp_records_free);
  cp_collection_free(reader->unlisted);
  g_array_unref(reader->files);
  g_ptr_array_unref(reader->folders);
  g_free(reader);
}

double
cp_collection_reader_get_share(const CpCollectionReader *reader)
{
  gsize done =
      reader->bytes_done + (reader->records ? cp_records_count_bytes_read(reader->records) : 0);

  return done < reader->bytes ? (double)done / (double)reader->bytes : 1;
}

/* Files are dealt to the shards in turn, and so are a file's records, starting where it fell. */
static gboolean
is_in_shard(const CpCollectionReader *reader, guint number)
{
  return (reader->next_file + MAX(number, 1) - 1) % reader->shard.count == reader->shard.index;
}

/* Adds the next piece, if it is this shard's, and returns its size. */
static gsize
cut_piece(CpCollectionReader *reader, GArray *pieces)
{
  Piece piece = {&g_array_index(reader->files, File, reader->next_file)};

  /* Without a file of its own name, a path ends in #N, or else fails as a whole. */
  if (!reader->records && !reader->options.record &&
      g_file_test(piece.file->path, G_FILE_TEST_EXISTS))
    reader->records = cp_records_open(piece.file->path, &reader->options, reader->cancellable);
  if (reader->records && (piece.source = cp_records_next(reader->records, &piece.number))) {
    gsize length = piece.source->length;

    if (is_in_shard(reader, piece.number))
      g_array_append_val(pieces, piece);
    else
      cp_source_free(piece.source);
    return length;
  }

  gboolean is_taken = !reader->records && is_in_shard(reader, 0);
  if (is_taken)
    g_array_append_val(pieces, piece);
  g_clear_pointer(&reader->records, cp_records_free);
  reader->bytes_done += piece.file->size;
  reader->next_file++;
  return is_taken ? piece.file->size : 0;
}

static void
read_piece(const CpCollectionReader *reader, Piece *piece)
{
  CpReadOptions options = reader->options;

  if (!piece->source) {
    options.record = piece->number ? piece->number : options.record;
    piece->source = cp_source_new_loaded(piece->file->path, &options, reader->cancellable);
  }
  piece->source->record_is_chosen = TRUE;
  if (cp_source_ok(piece->source))
    piece->entry.graph = cp_read_source(piece->source, &piece->entry.import);
}

static void
read_pieces(const CpCollectionReader *reader, GArray *pieces)
{
#pragma omp parallel for schedule(dynamic) if (pieces->len > 1)
  for (guint i = 0; i < pieces->len; i++)
    read_piece(reader, &g_array_index(pieces, Piece, i));
}

static void
take_piece(Piece *piece, CpCollection *collection)
{
  g_autoptr(CpSource) source = piece->source;
  const File *file = piece->file;
  CpEntry *entry = g_memdup2(&piece->entry, sizeof *entry);

  entry->path =
      piece->number ? g_strdup_printf("%s#%u", file->path, piece->number) : g_strdup(file->path);
  entry->name = g_filename_display_name(entry->path);
  if (cp_folder_disowns(file->folder, file->path, entry->graph, entry->import)) {
    g_ptr_array_add(collection->passed_over, g_strdup(entry->name));
  } else if (!entry->graph) {
    cp_collection_skip(collection, entry->name, source->error->message);
  } else {
    g_free(entry->graph->name);
    entry->graph->name = g_filename_display_basename(entry->path);
    g_ptr_array_add(collection->graphs, entry->graph);
    g_ptr_array_add(collection->entries, g_steal_pointer(&entry));
  }
  g_clear_pointer(&entry, cp_entry_free);
}

/* Formats that cannot be cut into records are parsed anew for each further graph. */
static void
take_file(const CpCollectionReader *reader, Piece *first, CpCollection *collection)
{
  guint n_graphs = first->number || first->source->options.record ? 0 : first->source->n_records;
  gboolean is_within_limit = n_graphs <= CP_MAX_REREAD_BYTES / first->file->size &&
                             n_graphs <= CP_MAX_REREAD_BYTES / (first->source->length + 1);
  g_autoptr(GArray) rest = g_array_new(FALSE, FALSE, sizeof(Piece));

  first->number += n_graphs > 1;
  take_piece(first, collection);
  if (n_graphs < 2)
    return;
  if (!is_within_limit || !g_file_test(first->file->path, G_FILE_TEST_IS_REGULAR)) {
    g_autofree char *name = g_filename_display_name(first->file->path);
    g_autofree char *reason =
        g_strdup_printf(_("%s: Only the first of its %u graphs was read. Save each in a file of "
                          "its own, or all in one that ends in .sdf or .g6"),
                        name, n_graphs);

    cp_collection_skip(collection, name, reason);
    return;
  }
  for (guint number = 2; number <= n_graphs; number++)
    g_array_append_vals(rest, &(Piece){first->file, number}, 1);
  read_pieces(reader, rest);
  for (guint i = 0; i < rest->len; i++)
    take_piece(&g_array_index(rest, Piece, i), collection);
}

gboolean
cp_collection_reader_advance(CpCollectionReader *reader, CpCollection *collection)
{
  g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Piece));
  gsize most_bytes = ROUND_BYTES * omp_get_max_threads();
  gsize bytes = 0;

  cp_collection_take_left_out(collection, reader->unlisted);
  while (reader->next_file < reader->files->len && pieces->len < ROUND_PIECES && bytes < most_bytes)
    bytes += cut_piece(reader, pieces);
  read_pieces(reader, pieces);
  for (guint i = 0; i < pieces->len; i++)
    take_file(reader, &g_array_index(pieces, Piece, i), collection);
  return reader->next_file < reader->files->len && !g_cancellable_is_cancelled(reader->cancellable);
}
