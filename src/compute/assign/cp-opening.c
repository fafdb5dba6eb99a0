/* Opening prices. The better they are, the shorter the shortlist and the searches. */
#include "cp-market.h"

#include <math.h>

/* A coarser market keeps one line in this many, until its shorter side is this small. */
#define COARSENING 3
#define SMALL_MARKET 45
#define PROBES 64
#define RANK_ONE_ERROR 1e-6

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
is_rank_one(const CpMarket *market, const CpSurvey *survey)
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
sum_at(const CpMarket *market, const CpSurvey *survey, int side, guint line)
{
  const CpSide *lines = &market->sides[side];

  return line < lines->count ? survey->sums[side][lines->index[line]] : 0;
}

/* For scores a bᵀ the k-th row takes the k-th column, and price = ∫ a db by the trapezium rule
 * leaves it the widest margin over both neighbours. */
static void
price_by_rank(CpMarket *market, const CpSurvey *survey)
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

/* Whether a sample of rows, at no prices, mostly wants different columns. Choosing at random, 88%
 * would. */
static gboolean
is_spread_out(const CpMarket *market)
{
  const CpSide *rows = &market->sides[CP_ROWS];
  guint count = MIN(rows->count, market->sides[CP_COLUMNS].count) / 4, distinct = 0;
  g_autofree guint *sample = sample_lines(rows, rows->count / count, count);
  g_autofree CpRowOffers *offers = cp_market_scan_rows(market, count, sample, 0);
  g_autofree guint8 *wanted = g_new0(guint8, market->scanner->scores->columns);

  for (guint k = 0; offers && k < count; k++)
    if (offers[k].column[0] != CP_NONE) {
      distinct += !wanted[offers[k].column[0]];
      wanted[offers[k].column[0]] = TRUE;
    }
  return distinct >= count - count / 5;
}

/* Solves a sample of the lines, whose rows then set the price of every column. */
static void
price_from_sample(CpMarket *market, const CpSurvey *survey)
{
  CpSide *rows = &market->sides[CP_ROWS], *columns = &market->sides[CP_COLUMNS];
  guint n_rows = rows->count / COARSENING, n_columns = columns->count / COARSENING;
  g_autoptr(CpMarket) coarse =
      cp_market_new(market->scanner, n_rows, sample_lines(rows, COARSENING, n_rows), n_columns,
                    sample_lines(columns, COARSENING, n_columns));
  g_autofree double *duals = g_new(double, n_rows);

  cp_market_run(coarse, survey, TRUE);

  /* Only the sum of the floors matters; it belongs to the shorter side. */
  double floor = coarse->sides[CP_ROWS].floor + coarse->sides[CP_COLUMNS].floor;
  (rows->count <= columns->count ? rows : columns)->floor = floor;
  for (guint i = 0; i < n_rows; i++)
    duals[i] = coarse->sides[CP_ROWS].lines[i].dual - coarse->sides[CP_ROWS].floor + rows->floor;
  cp_market_price_columns(market, n_rows, coarse->sides[CP_ROWS].index, duals);
}

void
cp_market_run(CpMarket *market, const CpSurvey *survey, gboolean draft)
{
  guint size = MIN(market->sides[CP_ROWS].count, market->sides[CP_COLUMNS].count);

  if (is_rank_one(market, survey))
    price_by_rank(market, survey);
  else if (size > SMALL_MARKET && !is_spread_out(market))
    price_from_sample(market, survey);
  cp_market_clear(market, draft);
}
