#include "cp-table-preview.h"

#include "cp-plan.h"

static GStrv
copy_cells(char **cells, guint n_cells, guint n_columns)
{
  GStrv copy = g_new0(char *, n_columns + 1);

  for (guint c = 0; c < n_columns; c++)
    copy[c] = g_strdup(c < n_cells ? cells[c] : "");
  return copy;
}

static guint
if_shown(guint column)
{
  return column < CP_PREVIEW_COLUMNS ? column : CP_NONE;
}

static CpTablePreview *
make_preview(const CpTable *table, const CpPlan *plan)
{
  guint n_columns = MIN(g_strv_length(plan->names), CP_PREVIEW_COLUMNS);
  CpTablePreview preview = {
      .encoding = g_strdup(table->source->encoding),
      .separator = table->separator,
      .layout = plan->layout,
      .has_header = plan->header != NULL,
      .n_columns = n_columns,
      .column_names = copy_cells(plan->names, n_columns, n_columns),
      .rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev),
      .source_column = if_shown(plan->source),
      .target_column = if_shown(plan->target),
      .weight_column = if_shown(plan->weight),
      .doubt = g_strdup(plan->doubt),
  };

  for (guint i = plan->first_data_row;
       i < table->sample->len && preview.rows->len < CP_PREVIEW_ROWS; i++) {
    const CpRow *row = cp_table_sample(table, i);

    g_ptr_array_add(preview.rows, copy_cells(row->cells, row->n_cells, n_columns));
  }
  return g_memdup2(&preview, sizeof preview);
}

CpTablePreview *
cp_table_preview_new(const char *path, const CpReadOptions *options, GCancellable *cancellable,
                     GError **error)
{
  g_autoptr(CpSource) source = cp_source_new(path, options, cancellable);
  g_autoptr(CpTable) table =
      cp_source_load(source, path) && cp_source_decode(source) ? cp_table_new(source) : NULL;
  g_autoptr(CpPlan) plan = table ? cp_plan_new(table) : NULL;

  return cp_source_finish(source, NULL, error) && plan ? make_preview(table, plan) : NULL;
}

void
cp_table_preview_free(CpTablePreview *preview)
{
  g_ptr_array_unref(preview->rows);
  g_strfreev(preview->column_names);
  g_free(preview->doubt);
  g_free(preview->encoding);
  g_free(preview);
}
