/* Pairs, verdicts and matrices. */
#include "cp-csv.h"
#include "cp-export.h"
#include "cp-formats.h"
#include "cp-json-writer.h"
#include "cp-names.h"
#include "cp-output.h"
#include "cp-words.h"

#define NPY_ALIGNMENT 64

static void
append_item(GString *csv, const CpGraph *graph, const char **vertex_names, gboolean is_edge,
            guint item)
{
  g_autofree char *name = cp_dup_item_name(graph, vertex_names, is_edge, item);

  cp_csv_append_text(csv, name ? name : "");
}

static void
append_pair(GString *csv, const CpResult *result, guint a, guint b, gboolean with_names)
{
  append_item(csv, result->a, result->a->ids, result->on_edges, a);
  append_item(g_string_append_c(csv, ','), result->b, result->b->ids, result->on_edges, b);
  if (a != CP_NONE && b != CP_NONE) {
    cp_csv_append_next_number(csv, "%.6g", result->confidence[a]);
    cp_csv_append_next_number(csv, "%.12g", result->score[a]);
  } else {
    g_string_append(csv, ",,");
  }
  if (with_names) {
    append_item(g_string_append_c(csv, ','), result->a, result->a->labels, result->on_edges, a);
    append_item(g_string_append_c(csv, ','), result->b, result->b->labels, result->on_edges, b);
  }
  g_string_append_c(csv, '\n');
}

void
cp_result_append_csv(const CpResult *result, gboolean with_names, GString *csv)
{
  const CpMatching *pairs = result->pairs;

  g_string_append(csv,
                  with_names ? "a,b,confidence,score,a_name,b_name\n" : "a,b,confidence,score\n");
  for (guint a = 0; a < pairs->n_a; a++)
    append_pair(csv, result, a, pairs->of_a[a], with_names);
  for (guint b = 0; b < pairs->n_b; b++)
    if (pairs->of_b[b] == CP_NONE)
      append_pair(csv, result, CP_NONE, b, with_names);
}

gboolean
cp_export_pairs(const CpResult *result, const char *path, GError **error)
{
  g_autoptr(GString) content = g_string_new(NULL);

  if (cp_has_extension(path, "json")) {
    cp_json_open(content, NULL, '{');
    cp_result_add_json(result, NULL, content);
    cp_json_add_texts(content, "notes", result->notes);
    g_string_append(content, "}\n");
  } else {
    cp_result_append_csv(result, TRUE, content);
  }
  return cp_output_save(path, content, error);
}

gboolean
cp_export_verdicts(const GArray *verdicts, const CpGraph *a, const CpGraph *b, const char *path,
                   GError **error)
{
  static const char *const endings[] = {
      [CP_VERDICT_PIN] = ",pin\n",
      [CP_VERDICT_FORBID] = ",forbid\n",
      [CP_VERDICT_NO_PARTNER] = ",none\n",
  };
  g_autoptr(GString) csv = g_string_new("a,b,verdict\n");

  for (guint i = 0; i < verdicts->len; i++) {
    CpVerdict verdict = g_array_index(verdicts, CpVerdict, i);

    append_item(csv, a, a->ids, FALSE, verdict.a);
    append_item(g_string_append_c(csv, ','), b, b->ids, FALSE, verdict.b);
    g_string_append(csv, endings[verdict.kind]);
  }
  return cp_output_save(path, csv, error);
}

gboolean
cp_export_table(const char *header, const GPtrArray *cells, const char *path, GError **error)
{
  g_auto(GStrv) headings = g_strsplit(header, ",", 0);
  g_autoptr(GString) csv = g_string_new(header);
  guint n_columns = g_strv_length(headings);

  for (guint i = 0; i < cells->len; i++)
    cp_csv_append_text(g_string_append_c(csv, i % n_columns ? ',' : '\n'), cells->pdata[i]);
  return cp_output_save(path, g_string_append_c(csv, '\n'), error);
}

static void
append_npy_header(GString *out, const CpMatrix *matrix)
{
  g_autofree char *dictionary =
      g_strdup_printf("{'descr': '%cf%d', 'fortran_order': False, 'shape': (%zu, %zu), }",
                      G_BYTE_ORDER == G_LITTLE_ENDIAN ? '<' : '>', matrix->precision, matrix->rows,
                      matrix->columns);
  const gsize prefix = strlen(CP_NPY_MAGIC) + 4;
  int length =
      (int)((prefix + strlen(dictionary)) / NPY_ALIGNMENT * NPY_ALIGNMENT + NPY_ALIGNMENT - prefix);

  g_string_append(out, CP_NPY_MAGIC);
  const char sizes[] = {1, 0, (char)length, 0}; /* version 1.0, then the length */
  g_string_append_len(out, sizes, sizeof sizes);
  g_string_append_printf(out, "%-*s\n", length - 1, dictionary);
}

static void
append_csv_header(GString *csv, const CpMatrix *matrix, const char *const *names)
{
  for (guint j = 0; j < matrix->columns; j++)
    cp_csv_append_text(g_string_append_c(csv, ','), names[j]);
  g_string_append_c(csv, '\n');
}

static void
append_csv_row(GString *csv, const CpMatrix *matrix, guint row, const char *name,
               const char *format)
{
  cp_csv_append_text(csv, name);
  for (guint j = 0; j < matrix->columns; j++)
    cp_csv_append_next_number(csv, format, cp_matrix_get(matrix, row, j));
  g_string_append_c(csv, '\n');
}

gboolean
cp_export_named_matrix(const CpMatrix *matrix, const char *const *row_names,
                       const char *const *column_names, const char *format, const char *path,
                       GCancellable *cancellable, GError **error)
{
  g_autoptr(CpOutput) output = cp_output_open(path, error);
  g_autoptr(GString) piece = g_string_new(NULL);
  gboolean as_npy = cp_has_extension(path, "npy");

  if (!output)
    return FALSE;
  if (as_npy)
    append_npy_header(piece, matrix);
  else
    append_csv_header(piece, matrix, column_names);
  fwrite(piece->str, 1, piece->len, output->file);

  for (guint a = 0; a < matrix->rows && !ferror(output->file); a++) {
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return FALSE;
    if (as_npy) {
      fwrite(cp_matrix_row(matrix, a), matrix->precision, matrix->columns, output->file);
    } else {
      append_csv_row(g_string_truncate(piece, 0), matrix, a, row_names[a], format);
      fwrite(piece->str, 1, piece->len, output->file);
    }
  }
  return cp_output_commit(output, error);
}

static GStrv
list_item_names(const CpGraph *graph, gboolean of_edges)
{
  guint count = of_edges ? graph->n_edges : graph->n_vertices;
  GStrv names = g_new0(char *, count + 1);

  for (guint i = 0; i < count; i++)
    names[i] = cp_dup_item_name(graph, graph->ids, of_edges, i);
  return names;
}

gboolean
cp_export_matrix(const CpResult *result, const CpMatrix *matrix, const char *path,
                 GCancellable *cancellable, GError **error)
{
  g_auto(GStrv) rows = list_item_names(result->a, result->on_edges);
  g_auto(GStrv) columns = list_item_names(result->b, result->on_edges);

  return cp_export_named_matrix(matrix, (const char *const *)rows, (const char *const *)columns,
                                matrix->precision == CP_DOUBLE ? "%.17g" : "%.9g", path,
                                cancellable, error);
}

gboolean
cp_export_check_path(const char *path, GError **error)
{
  /* Opening a pipe only to close it would end its reader. */
  if (g_file_test(path, G_FILE_TEST_EXISTS) &&
      !g_file_test(path, G_FILE_TEST_IS_REGULAR | G_FILE_TEST_IS_DIR))
    return TRUE;

  g_autoptr(CpOutput) output = cp_output_open(path, error);
  return output != NULL;
}
