/* The back end's passes over the matrix, in terms of a market's lines. */
#include "cp-market.h"

#include <math.h>

CpRowOffers *
cp_market_scan_rows(const CpMarket *market, guint count, const guint *rows, guint seed)
{
  const CpSide *columns = &market->sides[CP_COLUMNS];
  double *duals = g_aligned_alloc(market->scanner->scores->stride, sizeof(double), 64);
  CpRowOffers *offers = g_new(CpRowOffers, count);

  for (gsize j = 0; j < market->scanner->scores->stride; j++)
    duals[j] = INFINITY;
  for (guint j = 0; j < columns->count; j++)
    duals[columns->index[j]] = columns->lines[j].dual;
  market->backend->assign->scan_rows(market->scanner, count, rows, duals, seed, offers);
  g_aligned_free(duals);
  if (cp_backend_stopped(market->backend))
    g_clear_pointer(&offers, g_free);
  return offers;
}

GArray *
cp_market_scan_columns(const CpMarket *market, guint count, const guint *rows, const double *duals,
                       guint seed)
{
  const CpSide *columns = &market->sides[CP_COLUMNS];
  gsize stride = market->scanner->scores->stride;
  g_autofree guint *places = g_new(guint, CP_COLUMN_OFFERS * stride);
  g_autofree double *scores = g_new(double, CP_COLUMN_OFFERS *stride);
  GArray *cells =
      g_array_sized_new(FALSE, FALSE, sizeof(CpCell), CP_COLUMN_OFFERS * columns->count);

  market->backend->assign->scan_columns(market->scanner, count, rows, duals, seed, places, scores);
  if (cp_backend_stopped(market->backend))
    return cells;
  for (guint j = 0; j < columns->count; j++)
    for (gsize at = columns->index[j]; at < CP_COLUMN_OFFERS * stride; at += stride)
      if (places[at] != CP_NONE)
        g_array_append_val(cells, ((CpCell){scores[at], places[at], j}));
  return cells;
}

void
cp_market_price_columns(CpMarket *market, guint count, const guint *rows, const double *duals)
{
  CpSide *columns = &market->sides[CP_COLUMNS];
  g_autoptr(GArray) cells = cp_market_scan_columns(market, count, rows, duals, 0);

  for (guint j = 0; j < columns->count; j++)
    columns->lines[j].dual = columns->floor;
  for (guint k = 0; k < cells->len; k++) {
    CpCell cell = g_array_index(cells, CpCell, k);
    CpLine *column = &columns->lines[cell.column];

    column->dual = MAX(column->dual, cell.score - duals[cell.row]);
  }
}

void
cp_market_list_everything(CpMarket *market)
{
  CpSide *rows = &market->sides[CP_ROWS], *columns = &market->sides[CP_COLUMNS];
  guint row_of[CP_GATHER_CELLS], column_of[CP_GATHER_CELLS], count = 0, kept = 0;
  double scores[CP_GATHER_CELLS];

  for (guint i = 0; i < rows->count; i++)
    for (guint j = 0; j < columns->count; j++, count++) {
      row_of[count] = rows->index[i];
      column_of[count] = columns->index[j];
    }
  market->backend->assign->gather(market->scanner, count, row_of, column_of, scores);
  rows->links = g_new(CpLink, count);
  for (guint i = 0; i < rows->count; i++) {
    for (guint j = 0; j < columns->count; j++) {
      double score = scores[i * columns->count + j];

      if (score > -INFINITY) {
        rows->links[kept++] = (CpLink){score, j};
        rows->lines[i].dual = MAX(rows->lines[i].dual, score - columns->lines[j].dual);
      }
    }
    rows->start[i + 1] = kept;
  }
}
