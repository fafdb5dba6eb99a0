#include "cp-result-export.h"

#include "cp-export.h"

#include <math.h>

#define REVIEW_HEADER "a,b,a_name,b_name,confidence,status,note"

struct CpResultExport {
  CpExportKind kind;
  CpResult *result;
  GArray *verdicts;
  GPtrArray *cells; /* of a review */
};

static void
add_review_row(GPtrArray *cells, CpSession *session, guint u, guint v)
{
  static const char *const keywords[] = {
      [CP_PAIR_MOVED] = "moved",         [CP_PAIR_DISPLACED] = "displaced",
      [CP_PAIR_CORRECTED] = "pinned",    [CP_PAIR_ACCEPTED] = "pinned",
      [CP_PAIR_ALONE] = "no partner",    [CP_PAIR_UNMATCHED] = "unmatched",
      [CP_PAIR_FORBIDDEN] = "forbidden", [CP_PAIR_UNCHECKED] = "unchecked",
  };
  const CpGraph *a = cp_session_get_graph(session, CP_SIDE_A);
  const CpGraph *b = cp_session_get_graph(session, CP_SIDE_B);
  CpPair pair = cp_session_describe(session, u, v);
  const char *note_of_b =
      v != CP_NONE ? cp_session_get_review(session)->notes[CP_SIDE_B]->pdata[v] : NULL;
  g_autofree char *notes =
      g_strjoin(" / ", pair.note, note_of_b != pair.note ? note_of_b : NULL, NULL);
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  const char *row[] = {
      u != CP_NONE ? a->ids[u] : "",
      v != CP_NONE ? b->ids[v] : "",
      u != CP_NONE ? a->labels[u] : "",
      v != CP_NONE ? b->labels[v] : "",
      isnan(pair.confidence) ? "" : g_ascii_formatd(number, sizeof number, "%.4f", pair.confidence),
      keywords[pair.status],
      notes,
  };

  for (guint i = 0; i < G_N_ELEMENTS(row); i++)
    g_ptr_array_add(cells, g_strdup(row[i]));
}

static GPtrArray *
list_review(CpSession *session)
{
  const CpMatching *checked = cp_session_get_checked(session);
  GPtrArray *cells = g_ptr_array_new_with_free_func(g_free);

  for (guint u = 0; u < checked->n_a; u++)
    add_review_row(cells, session, u, checked->of_a[u]);
  for (guint v = 0; v < checked->n_b; v++)
    if (checked->of_b[v] == CP_NONE)
      add_review_row(cells, session, CP_NONE, v);
  return cells;
}

CpResultExport *
cp_result_export_new(CpSession *session, CpExportKind kind)
{
  CpResult *result = cp_session_get_result(session);

  if (!result || (kind == CP_EXPORT_MATRIX && !result->scores))
    return NULL;

  CpResultExport self = {kind, cp_result_ref(result),
                         g_array_copy(cp_session_get_review(session)->verdicts),
                         kind == CP_EXPORT_REVIEW ? list_review(session) : NULL};
  return g_memdup2(&self, sizeof self);
}

void
cp_result_export_free(CpResultExport *self)
{
  cp_result_unref(self->result);
  g_array_unref(self->verdicts);
  g_clear_pointer(&self->cells, g_ptr_array_unref);
  g_free(self);
}

void
cp_result_export_write(CpResultExport *self, const char *path, GCancellable *cancellable,
                       GError **error)
{
  switch (self->kind) {
  case CP_EXPORT_PAIRS:
    cp_export_pairs(self->result, path, error);
    break;
  case CP_EXPORT_MATRIX:
    cp_export_matrix(self->result, self->result->scores, path, cancellable, error);
    break;
  case CP_EXPORT_MERGED:
    cp_export_merged(self->result, path, error);
    break;
  case CP_EXPORT_VERDICTS:
    cp_export_verdicts(self->verdicts, self->result->a, self->result->b, path, error);
    break;
  case CP_EXPORT_REVIEW:
    cp_export_table(REVIEW_HEADER, self->cells, path, error);
    break;
  }
}
