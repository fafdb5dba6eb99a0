/* Opening prices. The better they are, the shorter the shortlist and the searches. */
#include "cp-market.h"

#include "cp-error.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A coarser market keeps one line in this many, until its shorter side is this small. */
#define COARSENING 3
#define SMALL_MARKET 24
#define PROBES 64
#define RANK_ONE_ERROR 1e-6
/* A pair this far below its duals has lost digits to them. */
#define DWARFED 0x1p-12

typedef struct {
  double *sums[2]; /* by place in the matrix */
  double total;
} Survey;

static int
compare_by_sum(gconstpointer first, gconstpointer second, gpointer data)
{
  const double *sums = data;
  double a = sums[*(const guint *)first], b = sums[*(const guint *)second];

  return (a < b) - (a > b);
}

static guint *
order_by_sum(guint count, double *sums)
{
  guint *order = g_new(guint, count);

  for (guint k = 0; k < count; k++)
    order[k] = k;
  g_qsort_with_data(order, (int)count, sizeof(guint), compare_by_sum, sums);
  return order;
}

/* The middle line of each run of `step`. */
static guint *
sample_lines(const CpSide *side, guint step, guint count)
{
  guint *sample = g_new(guint, count);

  for (guint k = 0; k < count; k++)
    sample[k] = side->index[k * step + step / 2];
  return sample;
}

/* Whether score(i, j) = row sum × column sum / total on nearly all of a sample of the diagonal. */
static gboolean
is_rank_one(const CpMarket *market, const Survey *survey)
{
  guint size = MIN(market->sides[CP_ROWS].count, market->sides[CP_COLUMNS].count);
  guint count = MIN(size, PROBES), fitting = 0;
  g_autofree guint *rows = sample_lines(&market->sides[CP_ROWS], size / count, count);
  g_autofree guint *columns = sample_lines(&market->sides[CP_COLUMNS], size / count, count);
  double scores[PROBES] = {0};

  market->backend->assign->gather(market->scanner, count, rows, columns, scores);
  for (guint k = 0; k < count; k++) {
    double fit =
        survey->sums[CP_ROWS][rows[k]] * (survey->sums[CP_COLUMNS][columns[k]] / survey->total);

    fitting += fabs(scores[k] - fit) < RANK_ONE_ERROR * scores[k];
  }
  return fitting >= count - count / 4;
}

static double
sum_at(const CpMarket *market, const Survey *survey, int side, guint line)
{
  const CpSide *lines = &market->sides[side];

  return line < lines->count ? survey->sums[side][lines->index[line]] : 0;
}

/* For scores a bᵀ the k-th row takes the k-th column, and price = ∫ a db by the trapezium rule
 * leaves it the widest margin over both neighbours. */
static void
price_by_rank(CpMarket *market, const Survey *survey)
{
  CpSide *columns = &market->sides[CP_COLUMNS];
  double price = 0;

  for (guint k = MIN(market->sides[CP_ROWS].count, columns->count); k-- > 0;) {
    double a = sum_at(market, survey, CP_ROWS, k) + sum_at(market, survey, CP_ROWS, k + 1);
    double db = sum_at(market, survey, CP_COLUMNS, k) - sum_at(market, survey, CP_COLUMNS, k + 1);

    price += a / 2 * (db / survey->total);
    columns->lines[k].dual = price > 0 && isfinite(price) ? price : 0;
  }
}

/* Whether a sample of rows, at no prices, mostly wants different columns. */
static gboolean
is_spread_out(const CpMarket *market)
{
  const CpSide *rows = &market->sides[CP_ROWS];
  guint count = MIN(rows->count, market->sides[CP_COLUMNS].count) / 8, distinct = 0;
  g_autofree guint *sample = sample_lines(rows, rows->count / count, count);
  g_autofree CpRowOffers *offers = cp_market_scan_rows(market, count, sample, 0);
  g_autofree guint8 *wanted = g_new0(guint8, market->scanner->scores->columns);

  for (guint k = 0; offers && k < count; k++)
    if (offers[k].column[0] != CP_NONE) {
      distinct += !wanted[offers[k].column[0]];
      wanted[offers[k].column[0]] = TRUE;
    }
  return distinct >= count - count / 4;
}

static void open_and_clear(CpMarket *market, const Survey *survey, gboolean draft);

/* Solves a sample of the lines, whose rows then set the price of every column. */
static void
price_from_sample(CpMarket *market, const Survey *survey)
{
  CpSide *rows = &market->sides[CP_ROWS], *columns = &market->sides[CP_COLUMNS];
  guint n_rows = rows->count / COARSENING, n_columns = columns->count / COARSENING;
  g_autoptr(CpMarket) coarse =
      cp_market_new(market->scanner, n_rows, sample_lines(rows, COARSENING, n_rows), n_columns,
                    sample_lines(columns, COARSENING, n_columns));
  g_autofree double *duals = g_new(double, n_rows);

  open_and_clear(coarse, survey, TRUE);

  /* Only the sum of the floors matters; it belongs to the shorter side. */
  double floor = coarse->sides[CP_ROWS].floor + coarse->sides[CP_COLUMNS].floor;
  (rows->count <= columns->count ? rows : columns)->floor = floor;
  for (guint i = 0; i < n_rows; i++)
    duals[i] = coarse->sides[CP_ROWS].lines[i].dual - coarse->sides[CP_ROWS].floor + rows->floor;
  cp_market_price_columns(market, n_rows, coarse->sides[CP_ROWS].index, duals);
}

static void
open_and_clear(CpMarket *market, const Survey *survey, gboolean draft)
{
  guint size = MIN(market->sides[CP_ROWS].count, market->sides[CP_COLUMNS].count);

  if (is_rank_one(market, survey))
    price_by_rank(market, survey);
  else if (size > SMALL_MARKET && !is_spread_out(market))
    price_from_sample(market, survey);
  cp_market_clear(market, draft);
}

static gboolean
is_dwarfed(const CpLine *line, const CpLine *others)
{
  return line->partner == CP_NONE ||
         fabs(line->score) < DWARFED * MAX(fabs(line->dual), fabs(others[line->partner].dual));
}

/* Below a floor of zero, duals can be far larger than the scores that they decide between. Those
 * pairs are solved again among themselves and the unpaired, at their own scale. The total moves by
 * no more than the duals' rounding, so the duals stand. */
static void
resolve_dwarfed(CpMarket *market, const Survey *survey)
{
  g_autofree guint *lines_of_rows = g_new(guint, market->sides[CP_ROWS].count);
  g_autofree guint *lines_of_columns = g_new(guint, market->sides[CP_COLUMNS].count);
  guint *lines[] = {lines_of_rows, lines_of_columns}, *index[2], counts[2] = {0};

  for (int s = 0; s < 2; s++)
    for (guint k = 0; k < market->sides[s].count; k++)
      if (is_dwarfed(&market->sides[s].lines[k], market->sides[!s].lines))
        lines[s][counts[s]++] = k;
  if (counts[CP_ROWS] == cp_market_count_unpaired(market, CP_ROWS) ||
      counts[CP_ROWS] == market->sides[CP_ROWS].count || cp_backend_stopped(market->backend))
    return;
  for (int s = 0; s < 2; s++) {
    index[s] = g_new(guint, counts[s]);
    for (guint k = 0; k < counts[s]; k++)
      index[s][k] = market->sides[s].index[lines[s][k]];
  }

  g_autoptr(CpMarket) part =
      cp_market_new(market->scanner, counts[0], index[0], counts[1], index[1]);
  open_and_clear(part, survey, FALSE);
  resolve_dwarfed(part, survey);
  for (int s = 0; s < 2; s++)
    for (guint k = 0; k < counts[s]; k++) {
      const CpLine *solved = &part->sides[s].lines[k];
      CpLine *line = &market->sides[s].lines[lines[s][k]];

      line->partner = solved->partner == CP_NONE ? CP_NONE : lines[!s][solved->partner];
    }
}

CpMarket *
cp_market_solve(CpScanner *scanner)
{
  const CpDense *scores = scanner->scores;
  CpBackend *backend = scores->buffer.backend;
  g_autofree double *row_sums = g_new0(double, scores->rows);
  g_autofree double *column_sums = g_new0(double, scores->columns);
  Survey survey = {{row_sums, column_sums}};

  backend->assign->sum_lines(scanner, row_sums, column_sums);
  for (gsize i = 0; i < scores->rows; i++)
    survey.total += row_sums[i];
  if (!isfinite(survey.total))
    cp_backend_fail(backend, g_error_new_literal(CP_ERROR, CP_ERROR_LIMIT,
                                                 _("The scores are too large to add up")));

  CpMarket *market = cp_market_new(scanner, scores->rows, order_by_sum(scores->rows, row_sums),
                                   scores->columns, order_by_sum(scores->columns, column_sums));
  open_and_clear(market, &survey, FALSE);
  resolve_dwarfed(market, &survey);
  return market;
}
