#include "cp-read.h"

#include "cp-formats.h"
#include "cp-records.h"
#include "cp-words.h"

#include <glib/gi18n-lib.h>

/* Signatures are looked for in this much of a file. */
#define HEAD_BYTES 8192

#define COMMENTS "(?:\\s++|(?:#|//)[^\\n]*+|/\\*.*?\\*/)*+"
#define XML_PROLOGUE "^(?:\\s++|<\\?.*?\\?>|<!--.*?-->|<!DOCTYPE[^\\[>]*+(?:\\[.*?\\])?\\s*>)*+"

typedef struct {
  const char *keyword;
  const char *title;
  const char *extensions;
  const char *signature; /* a regular expression that outweighs the extension, or NULL */
  void (*read)(CpBuilder *builder);
} Format;

/* The last one is for whatever no other claims. */
static const Format formats[] = {
    {"graphml", "GraphML", "graphml graphmlz xml", XML_PROLOGUE "<(?:\\w+:)?graphml",
     cp_read_graphml},
    {"gexf", "GEXF", "gexf", XML_PROLOGUE "<(?:\\w+:)?gexf", cp_read_gexf},
    {"gml", "GML", "gml",
     "^" COMMENTS "(?:\\w++\\s++(?:\"[^\"]*+\"|[\\d.]++)" COMMENTS ")*+graph\\s*+\\[", cp_read_gml},
    {"dot", "DOT", "dot gv",
     "^" COMMENTS "(?:strict\\s+)?(?:di)?graph\\b\\s*(?:\"[^\"]*\"|\\w+)?\\s*\\{", cp_read_dot},
    {"json", "JSON", "json cyjs", "^\\s*(?:\\{\\s*\"|\\[\\s*\\{)", cp_read_json},
    {"pajek", "Pajek", "net paj", "(?:^|\\n)[ \\t]*\\*vertices\\s", cp_read_pajek},
    {"mtx", "Matrix Market", "mtx mm", "^\\s*%+ ?MatrixMarket", cp_read_matrix_market},
    {"mol", "MOL", "mol sdf sd mdl", "^(?:[^\\n]*+\\n){3}[^\\n]*V[23]000 *\\n", cp_read_molfile},
    {"graph6", "graph6", "g6 s6 d6 graph6 sparse6", "^>>(?:graph|sparse|digraph)6<<",
     cp_read_graph6},
    {"sif", "SIF", "sif", NULL, cp_read_sif},
    {"table", NULL, "csv tsv tab txt edges edgelist el ncol adjlist dat", NULL, cp_read_table},
};

GStrv
cp_list_file_patterns(void)
{
  g_autoptr(GStrvBuilder) patterns = g_strv_builder_new();

  for (guint i = 0; i < G_N_ELEMENTS(formats); i++) {
    g_auto(GStrv) extensions = g_strsplit(formats[i].extensions, " ", -1);

    for (char **extension = extensions; *extension; extension++) {
      g_autofree char *plain = g_strconcat("*.", *extension, NULL);
      g_autofree char *packed = g_strconcat(plain, ".gz", NULL);

      g_strv_builder_add_many(patterns, plain, packed, NULL);
    }
  }
  return g_strv_builder_end(patterns);
}

GStrv
cp_list_format_keywords(void)
{
  g_autoptr(GStrvBuilder) keywords = g_strv_builder_new();

  for (guint i = 0; i < G_N_ELEMENTS(formats); i++)
    g_strv_builder_add(keywords, formats[i].keyword);
  return g_strv_builder_end(keywords);
}

static const Format *
find_format_of_extension(const char *extension)
{
  for (guint i = 0; i < G_N_ELEMENTS(formats); i++)
    if (cp_is_one_of(extension, formats[i].extensions))
      return &formats[i];
  return NULL;
}

gboolean
cp_is_graph_extension(const char *extension)
{
  return find_format_of_extension(extension) != NULL;
}

/* Compiling a pattern takes longer than reading a small file, so each is kept. */
static gboolean
matches(const char *pattern, GRegex **compiled, const char *head)
{
  if (g_once_init_enter(compiled))
    g_once_init_leave(
        compiled, g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_CASELESS, 0, NULL));
  return g_regex_match(*compiled, head, 0, NULL);
}

static const Format *
find_format(CpSource *source, const char *keyword)
{
  for (guint i = 0; i < G_N_ELEMENTS(formats); i++)
    if (cp_is_one_of(keyword, formats[i].keyword))
      return &formats[i];
  cp_source_fail(source, CP_ERROR_OPTIONS, 0, _("There is no format called “%s”"), keyword);
  return NULL;
}

/* Formats that would pass for a table and give a wrong graph. */
static gboolean
refuse_foreign(CpSource *source, const char *head, const char *extension)
{
  static const char *const foreign[][2] = {
      {"HTML", "^\\s*<(?:!DOCTYPE html|html)"},
      {"XML", XML_PROLOGUE "(?<=[>\\s])<\\w[^>]*xmlns|^\\s*<\\?xml[^>]*>\\s*<\\w"},
      {"Git LFS", "^version https://git-lfs"},
      {"UCINET DL", "^\\s*dl[\\s,]+n[rc]?\\s*="},
      {"GDF", "^nodedef>"},
      {"DIMACS", "^(?:c[^\\n]*+\\n)*+p (?:edge|col|sp|max) +\\d+ +\\d+"},
      {"LEDA", "^" COMMENTS "LEDA\\.GRAPH"},
      {"Tulip", "^\\(tlp "},
      {"MOL2", "@<TRIPOS>"},
  };
  static GRegex *compiled[G_N_ELEMENTS(foreign)];

  for (guint i = 0; i < G_N_ELEMENTS(foreign); i++)
    if (matches(foreign[i][1], &compiled[i], head))
      return cp_source_fail(source, CP_ERROR_FORMAT, 0,
                            _("This kind of %s file cannot be read. Export the graph as GraphML or "
                              "as a CSV edge list"),
                            foreign[i][0]);
  return !cp_is_one_of(extension, "lgl metis graph pdb cif xyz smi smiles nwk newick") ||
         cp_source_fail(source, CP_ERROR_FORMAT, 0,
                        _("Files that end in .%s cannot be read. Export the graph as GraphML, or, "
                          "if this is a plain edge list, choose --format table"),
                        extension);
}

static const Format *
choose_format(CpSource *source)
{
  static GRegex *compiled[G_N_ELEMENTS(formats)];

  if (source->options.format)
    return find_format(source, source->options.format);

  g_autofree char *head = g_strndup(source->text, MIN(source->length, HEAD_BYTES));
  g_autofree char *extension = cp_dup_extension(source->name);

  for (guint i = 0; i < G_N_ELEMENTS(formats); i++)
    if (formats[i].signature && matches(formats[i].signature, &compiled[i], head))
      return &formats[i];
  if (!refuse_foreign(source, head, extension))
    return NULL;

  const Format *format = find_format_of_extension(extension);
  return format ? format : &formats[G_N_ELEMENTS(formats) - 1];
}

static void
add_vertex_table(CpBuilder *builder, const char *path)
{
  CpSource *source = builder->source;
  g_autoptr(CpSource) table = cp_source_new_companion(path, &source->options, source->cancellable);
  g_autoptr(GError) error = NULL;

  if (cp_source_load(table, path))
    cp_read_vertex_table(builder, table);
  if (!cp_source_finish(table, source->notes, &error) && !source->error)
    source->error = g_steal_pointer(&error);
}

CpGraph *
cp_read_source(CpSource *source, CpImport **import)
{
  const Format *format = cp_source_decode(source) ? choose_format(source) : NULL;

  if (!format)
    return NULL;

  g_autoptr(CpBuilder) builder = cp_builder_new(source);
  gboolean direction_stated = FALSE;

  builder->format = format->title;
  format->read(builder);
  g_clear_pointer(&source->text, g_free);
  cp_builder_settle_vertices(builder);
  if (source->options.vertex_table && cp_source_ok(source))
    add_vertex_table(builder, source->options.vertex_table);

  CpGraph *graph = cp_builder_finish(builder, &direction_stated);
  if (graph && import) {
    *import = g_new(CpImport, 1);
    **import = (CpImport){
        .format = g_strdup(builder->format),
        .encoding = g_strdup(source->encoding),
        .direction_stated = direction_stated,
        .notes = g_ptr_array_ref(source->notes),
        .is_table = format->read == cp_read_table,
        .ends_guessed = builder->ends_guessed,
        .n_records = source->n_records,
        .title = g_strdup(builder->title),
    };
  }
  return graph;
}

/* Goes through the file as a collection does, so that its size and other records do not matter. */
static CpSource *
find_record(const char *path, const CpReadOptions *options, GCancellable *cancellable)
{
  g_autoptr(CpRecords) records = cp_records_open(path, options, cancellable);
  guint count = 0;
  guint number;

  if (!records)
    return NULL;
  for (CpSource *record; (record = cp_records_next(records, &number)); cp_source_free(record))
    if (++count == options->record || record->error)
      return record;

  CpSource *source = cp_source_new(path, options, cancellable);
  cp_source_report_records(source, count);
  return source;
}

CpSource *
cp_source_new_loaded(const char *path, const CpReadOptions *options, GCancellable *cancellable)
{
  g_autofree char *file = g_strdup(path);
  CpReadOptions own = options ? *options : (CpReadOptions){0};
  guint number = g_file_test(path, G_FILE_TEST_EXISTS) ? 0 : cp_cut_record_number(file);

  own.record = number ? number : own.record;

  CpSource *source = number ? find_record(file, &own, cancellable) : NULL;
  if (!source)
    cp_source_load(source = cp_source_new(file, &own, cancellable), file);
  source->record_is_chosen = number > 0;
  return source;
}

CpGraph *
cp_read_graph(const char *path, const CpReadOptions *options, CpImport **import,
              GCancellable *cancellable, GError **error)
{
  g_autoptr(CpSource) source = cp_source_new_loaded(path, options, cancellable);
  CpGraph *graph = cp_source_ok(source) ? cp_read_source(source, import) : NULL;

  if (!graph) {
    cp_source_finish(source, NULL, error);
    return NULL;
  }
  g_free(graph->name);
  graph->name = g_filename_display_basename(path);
  return graph;
}

void
cp_import_free(CpImport *import)
{
  g_ptr_array_unref(import->notes);
  g_free(import->encoding);
  g_free(import->format);
  g_free(import->title);
  g_free(import);
}
