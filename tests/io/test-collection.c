#include "cp-collection.h"
#include "reading.h"

#include <zlib.h>

#define TRIANGLE "graph { a -- b -- c -- a }"
#define ATOM "    0.0000    0.0000    0.0000 C   0  0\n"

static void
put(const char *name, const char *content)
{
  g_free(scratch_write(name, content, -1));
}

static CpCollection *
read_shard(const char *names, const CpReadOptions *options, CpShard shard)
{
  g_auto(GStrv) paths = g_strsplit(names, " ", -1);
  g_autoptr(CpCollectionReader) reader =
      cp_collection_reader_new((const char *const *)paths, options, shard, NULL);
  CpCollection *collection = cp_collection_new();

  while (cp_collection_reader_advance(reader, collection))
    g_assert_cmpfloat(cp_collection_reader_get_share(reader), <=, 1);
  g_assert_cmpfloat(cp_collection_reader_get_share(reader), ==, 1);
  return collection;
}

/* The entries, then "!" before each one skipped and "-" before each one passed over. */
static void
assert_reads_with(const char *names, const CpReadOptions *options, const char *expected)
{
  g_autoptr(CpCollection) collection = read_shard(names, options, (CpShard){0, 1});
  g_autoptr(GString) found = g_string_new(NULL);

  for (guint i = 0; i < collection->entries->len; i++) {
    const CpEntry *entry = collection->entries->pdata[i];
    g_autoptr(CpGraph) again = cp_read_graph(entry->path, options, NULL, NULL, NULL);
    g_autofree char *first = describe_graph(collection->graphs->pdata[i]);
    g_autofree char *second = describe_graph(again);

    g_assert_cmpstr(first, ==, second);
    g_assert_cmpstr(entry->graph->name, ==, again->name);
    g_string_append_printf(found, "%s ", entry->graph->name);
  }
  for (guint i = 0; i < collection->skipped->len; i++)
    g_string_append_printf(found, "!%s ",
                           basename(((CpSkipped *)collection->skipped->pdata[i])->name));
  for (guint i = 0; i < collection->passed_over->len; i++)
    g_string_append_printf(found, "-%s ", basename(collection->passed_over->pdata[i]));
  g_assert_cmpstr(g_strchomp(found->str), ==, expected);
}

static void
assert_reads(const char *names, const char *expected)
{
  assert_reads_with(names, NULL, expected);
}

static void
test_folder(void)
{
  put("f/net10.dot", TRIANGLE);
  put("f/net2.dot", TRIANGLE);
  put("f/broken.dot", "graph { a --");
  put("f/.hidden.dot", TRIANGLE);
  put("f/deeper/net.dot", TRIANGLE);
  put("f/README.txt", "Some graphs\n");
  put("f/picture.png", "\x89PNG");
  put("f/origin.txt", "Measured in spring\nChecked by hand\n");
  put("f/classes.csv", "file,class\nnet2.dot,1\nnet10.dot,2\n");
  put("f/named.csv", "source,target\na,b\n");
  put("f/bare.txt", "1 2\n2 3\n3 1\n");
  assert_reads("f", "bare.txt named.csv net2.dot net10.dot !broken.dot -README.txt -deeper "
                    "-picture.png -classes.csv -origin.txt");
  assert_reads("f/net10.dot f/README.txt f/classes.csv f/net2.dot absent.sdf",
               "net10.dot net2.dot !absent.sdf -README.txt -classes.csv");
}

static void
test_folder_of_tables(void)
{
  put("t/a.csv", "a,b\n");
  put("t/worm1.csv", "1,2\n1,3\n");
  put("t/worm2.csv", "1,2\n2,3\n");
  put("t/ages.csv", "animal,hours\nworm1,5\nworm2,8\n");
  put("t/about.txt", "Two worms\n");
  assert_reads("t", "a.csv worm1.csv worm2.csv -about.txt -ages.csv");
  put("genes/TP53.csv", "TP53,MDM2\nTP53,ATM\n");
  put("genes/MDM2.csv", "MDM2,TP53\n");
  assert_reads("genes", "MDM2.csv TP53.csv");
  put("u/one", "1 2\n");
  put("u/2", "1 2\n");
  put("u/README", "No extensions\n");
  assert_reads("u", "2 one -README");
}

/* Molecule k is a chain of k % 5 + 2 carbons. */
static GString *
make_sdf(guint n_records, guint bad)
{
  GString *text = g_string_new(NULL);

  for (guint k = 1; k <= n_records; k++) {
    guint n = k % 5 + 2;

    g_string_append_printf(text, "m%u\n\n\n%3u%3u  0  0  0  0  0  0  0  0999 V2000\n", k, n, n - 1);
    for (guint i = 0; i < n; i++)
      g_string_append(text, k == bad ? "?\n" : ATOM);
    for (guint i = 1; i < n; i++)
      g_string_append_printf(text, "%3u%3u  1  0\n", i, i + 1);
    g_string_append(text, "M  END\n> <id>\n1\n\n$$$$\n");
  }
  return text;
}

static void
test_records(void)
{
  static const char *const line_ends[] = {"\n", "\r\n", "\r", "\r\r\n"};
  g_autoptr(GString) single = make_sdf(1, 0);
  g_autoptr(GString) three = make_sdf(3, 0);
  g_autoptr(GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS(line_ends); i++) {
    g_autoptr(GString) text = g_string_append(make_sdf(3, 2), "\n\n");

    g_string_replace(text, "\n", line_ends[i], 0);
    put("m.sdf", text->str);
    assert_reads("m.sdf", "m.sdf#1 m.sdf#3 !m.sdf#2");

    g_autoptr(CpCollection) collection = read_shard("m.sdf", NULL, (CpShard){0, 1});
    assert_contains(((CpSkipped *)collection->skipped->pdata[0])->reason, "m.sdf, line 19:");
    g_assert_cmpstr(((CpEntry *)collection->entries->pdata[1])->import->title, ==, "m3");
  }
  assert_reads("m.sdf#3 m.sdf#4", "m.sdf#3 !m.sdf#4");
  g_assert_null(cp_read_graph("m.sdf#4", NULL, NULL, NULL, &error));
  assert_contains(error->message, "the last is number 3");

  put("one.sdf", single->str);
  put("empty.sdf", "");
  put("odd#2", TRIANGLE);
  assert_reads("one.sdf empty.sdf odd#2", "one.sdf odd#2 !empty.sdf");
  put("m.g6", ">>graph6<<\n# three\nBw\n\nB!\nA_\n\n");
  assert_reads("m.g6", "m.g6#1 m.g6#3 !m.g6#2");
  put("m.dot", TRIANGLE "\ngraph { x -- y }");
  put("m.txt", three->str);
  assert_reads("m.dot m.txt", "m.dot#1 m.dot#2 m.txt#1 m.txt#2 m.txt#3");
  assert_reads_with("m.dot m.sdf", &(CpReadOptions){.record = 1}, "m.dot m.sdf");

  gsize length;
  g_autofree char *wide = g_convert(three->str, -1, "UTF-16", "UTF-8", NULL, &length, NULL);
  g_free(scratch_write("wide.sdf", wide, (gssize)length));
  assert_reads("wide.sdf", "wide.sdf#1 wide.sdf#2 wide.sdf#3");
}

static void
write_packed_sdf(const char *path, guint n_records)
{
  g_autoptr(GString) text = make_sdf(n_records, 0);
  gzFile file = gzopen(path, "w");

  gzwrite(file, text->str, text->len);
  gzclose(file);
}

static void
test_shards(void)
{
  g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  write_packed_sdf("many.sdf.gz", 2000);
  put("s/a.dot", TRIANGLE);
  put("s/b.dot", TRIANGLE TRIANGLE);
  put("s/c.g6", "Bw\nA_\n");
  for (guint index = 0; index < 3; index++) {
    g_autoptr(CpCollection) part = read_shard("s many.sdf.gz", NULL, (CpShard){index, 3});

    g_assert_cmpfloat_with_epsilon(part->entries->len, 2005 / 3.0, 3);
    for (guint i = 0; i < part->entries->len; i++) {
      const CpEntry *entry = part->entries->pdata[i];
      const char *title = entry->import->title;

      g_assert_true(g_hash_table_add(names, g_strdup(entry->name)));
      if (title)
        g_assert_cmpstr(strchr(entry->name, '#') + 1, ==, title + 1);
    }
  }
  g_assert_cmpuint(g_hash_table_size(names), ==, 2005);
}

static void
test_cut_off_and_cancelled(void)
{
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;

  write_packed_sdf("cut.sdf.gz", 2000);
  g_assert_no_errno(truncate("cut.sdf.gz", 4000));

  g_autoptr(CpCollection) collection = read_shard("cut.sdf.gz", NULL, (CpShard){0, 1});
  g_assert_cmpuint(collection->entries->len, >, 300);
  g_assert_cmpuint(collection->skipped->len, ==, 1);
  assert_contains(((CpSkipped *)collection->skipped->pdata[0])->reason, "cut off");

  g_cancellable_cancel(cancellable);
  g_assert_null(cp_collection_read((const char *[]){"cut.sdf.gz", NULL}, NULL, NULL, NULL,
                                   cancellable, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main(int argc, char **argv)
{
  reading_init(&argc, &argv);
  g_assert_no_errno(chdir(scratch_folder()));
  g_test_add_func("/collection/folder", test_folder);
  g_test_add_func("/collection/folder-of-tables", test_folder_of_tables);
  g_test_add_func("/collection/records", test_records);
  g_test_add_func("/collection/shards", test_shards);
  g_test_add_func("/collection/cut-off-and-cancelled", test_cut_off_and_cancelled);
  return g_test_run();
}
