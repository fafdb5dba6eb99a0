/* From the shortlist's optimum to the matrix's: scan the rows that could hold a cell of negative
 * regret, list the best cells, solve again, until there is none. */
#include "cp-market.h"

#include "cp-compare.h"

#include <float.h>
#include <math.h>

/* Each time the floor is lowered it goes this many times deeper. */
#define FLOOR_GROWTH 16
/* A long search is wasted while the shortlist lacks the right cells, and it drives prices too far.
 * So searches start short and lengthen each round, fast once few rows find better cells. */
#define FIRST_PATIENCE 8
#define SLOW_GROWTH 3
#define FAST_GROWTH 16
#define FEW_PER_SEARCH 0.25

typedef struct {
  CpMarket *market;
  CpSide *rows;
  CpSide *columns;
  guint *line_of_column; /* by place in the matrix */
  double *bounds;        /* by row: no cell outside its links has a larger value */
  double *bounded_at;    /* by column: the dual for which the bounds hold */
  gboolean is_complete;  /* the links hold every allowed cell */
  guint round;
  double patience;
  gboolean put_off; /* some search of the last round */
  guint n_searches; /* of the last round */
} Clearing;

/* Some rows, in the forms that the scans take. */
typedef struct {
  guint count;
  guint *lines;
  guint *index;
  double *duals;
} Selection;

static Selection
selection_new(const CpSide *rows)
{
  return (Selection){0, g_new(guint, rows->count), g_new(guint, rows->count),
                     g_new(double, rows->count)};
}

static void
selection_clear(Selection *selection)
{
  g_free(selection->lines);
  g_free(selection->index);
  g_free(selection->duals);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Selection, selection_clear)

static void
select_row(Selection *selection, const CpSide *rows, guint line)
{
  selection->lines[selection->count] = line;
  selection->index[selection->count] = rows->index[line];
  selection->duals[selection->count++] = rows->lines[line].dual;
}

/* A column whose dual fell may now be worth that much more to any row. */
static void
loosen_bounds(Clearing *clearing)
{
  double fall = 0;

  for (guint j = 0; j < clearing->columns->count; j++) {
    fall = MAX(fall, clearing->bounded_at[j] - clearing->columns->lines[j].dual);
    clearing->bounded_at[j] = clearing->columns->lines[j].dual;
  }
  /* A large fall cancels a bound's leading digits, and leaves their rounding. */
  for (guint i = 0; fall > 0 && i < clearing->rows->count; i++)
    clearing->bounds[i] += fall * (1 + 8 * DBL_EPSILON);
}

/* Scans the rows that their bounds do not clear, and selects those that hold a better cell. Returns
 * how many different columns were a first choice. */
static guint
hear_rows(Clearing *clearing, Selection *unhappy)
{
  CpMarket *market = clearing->market;
  CpSide *rows = clearing->rows;
  g_auto(Selection) doubtful = selection_new(rows);
  g_autofree guint8 *wanted = g_new0(guint8, clearing->columns->count);
  guint n_wanted = 0;

  loosen_bounds(clearing);
  for (guint i = 0; i < rows->count; i++)
    if (cp_market_undercuts(market, clearing->bounds[i], rows->lines[i].dual, 0))
      select_row(&doubtful, rows, i);

  g_autofree CpRowOffers *offers =
      cp_market_scan_rows(market, doubtful.count, doubtful.index, clearing->round);
  for (guint k = 0; offers && k < doubtful.count; k++) {
    guint i = doubtful.lines[k];
    gboolean undercut = FALSE;
    double best = rows->floor;

    for (guint rank = 0; rank < CP_ROW_OFFERS && offers[k].column[rank] != CP_NONE; rank++) {
      guint j = clearing->line_of_column[offers[k].column[rank]];
      double price = clearing->columns->lines[j].dual, value = offers[k].score[rank] - price;

      undercut |= cp_market_undercuts(market, value, rows->lines[i].dual, price);
      best = MAX(best, value);
      n_wanted += rank == 0 && !wanted[j];
      wanted[j] |= rank == 0;
      cp_market_offer(market, i, j, offers[k].score[rank]);
    }
    clearing->bounds[i] = offers[k].bound;
    if (clearing->round == 0)
      rows->lines[i].dual = best;
    if (undercut) {
      select_row(unhappy, rows, i);
      unhappy->duals[unhappy->count - 1] = best;
    }
  }
  return n_wanted;
}

/* Rows alone would all name the same few cheap columns. */
static void
hear_columns(Clearing *clearing, const Selection *rows)
{
  CpMarket *market = clearing->market;
  g_autoptr(GArray) cells =
      cp_market_scan_columns(market, rows->count, rows->index, rows->duals, clearing->round);

  for (guint k = 0; k < cells->len; k++) {
    CpCell cell = g_array_index(cells, CpCell, k);
    guint i = rows->lines[cell.row];
    double price = clearing->columns->lines[cell.column].dual;

    if (clearing->round == 0 ||
        cp_market_undercuts(market, cell.score - price, clearing->rows->lines[i].dual, price))
      cp_market_offer(market, i, cell.column, cell.score);
  }
}

/* Offers the k-th unpaired row the k-th unpaired column. Lines are in order of their sums, so this
 * is the answer for scores of rank one, and it empties a tied block in one go. */
static void
introduce_unpaired(Clearing *clearing)
{
  CpMarket *market = clearing->market;
  g_auto(Selection) rows = selection_new(clearing->rows);
  g_auto(Selection) columns = selection_new(clearing->columns);

  for (guint i = 0; i < clearing->rows->count; i++)
    if (clearing->rows->lines[i].partner == CP_NONE)
      select_row(&rows, clearing->rows, i);
  for (guint j = 0; j < clearing->columns->count; j++)
    if (clearing->columns->lines[j].partner == CP_NONE)
      select_row(&columns, clearing->columns, j);

  guint count = MIN(rows.count, columns.count);
  g_autofree double *scores = g_new0(double, count);
  market->backend->assign->gather(market->scanner, count, rows.index, columns.index, scores);
  for (guint k = 0; k < count; k++)
    if (scores[k] > -INFINITY)
      cp_market_offer(market, rows.lines[k], columns.lines[k], scores[k]);
}

static gboolean
search(Clearing *clearing, double patience)
{
  clearing->patience = clearing->is_complete ? G_MAXUINT : MIN(patience, G_MAXUINT);
  clearing->n_searches = cp_market_count_unpaired(clearing->market, CP_ROWS);
  return cp_market_augment(clearing->market, (guint)clearing->patience);
}

/* One round; FALSE once the matching is the best for the present floors. */
static gboolean
trade(Clearing *clearing)
{
  CpMarket *market = clearing->market;
  g_auto(Selection) unhappy = selection_new(clearing->rows);

  introduce_unpaired(clearing);

  guint n_wanted = hear_rows(clearing, &unhappy);
  gboolean opened_well = clearing->round == 0 && n_wanted >= unhappy.count - unhappy.count / 4;
  if (unhappy.count > 0 && !opened_well)
    hear_columns(clearing, &unhappy);

  guint added = cp_market_absorb(market);
  guint broken = cp_market_repair(market);
  gboolean few = unhappy.count < FEW_PER_SEARCH * clearing->n_searches;
  gboolean finished =
      search(clearing, MAX(FIRST_PATIENCE, clearing->patience * (few ? FAST_GROWTH : SLOW_GROWTH)));

  /* What is left to mend without a new cell is the rounding of earlier searches. */
  if (broken > 0 && added == 0)
    cp_market_set_stalls(market, market->stalls + 1);

  gboolean was_settled = clearing->round++ > 0 && broken == 0 && !clearing->put_off;
  clearing->put_off = !finished;
  return !was_settled;
}

/* The same for complete links. */
static gboolean
mend(CpMarket *market)
{
  cp_market_augment(market, G_MAXUINT);
  if (cp_market_repair(market) == 0)
    return FALSE;
  cp_market_set_stalls(market, market->stalls + 1);
  return TRUE;
}

/* Whether allowed cells lead from an unpaired row to an unpaired column; breadth first. */
static gboolean
can_pair_more(Clearing *clearing)
{
  g_auto(Selection) reached = selection_new(clearing->rows);
  g_autofree gboolean *seen = g_new0(gboolean, clearing->columns->count);

  for (guint i = 0; i < clearing->rows->count; i++)
    if (clearing->rows->lines[i].partner == CP_NONE)
      select_row(&reached, clearing->rows, i);
  for (guint done = 0; done < reached.count;) {
    g_autoptr(GArray) cells = cp_market_scan_columns(clearing->market, reached.count - done,
                                                     reached.index + done, reached.duals + done, 0);

    done = reached.count;
    for (guint k = 0; k < cells->len; k++) {
      guint j = g_array_index(cells, CpCell, k).column;
      guint partner = clearing->columns->lines[j].partner;

      if (partner == CP_NONE)
        return TRUE;
      if (!seen[j])
        select_row(&reached, clearing->rows, partner);
      seen[j] = TRUE;
    }
  }
  return FALSE;
}

/* The size of the scores that unpaired lines have to settle for: the median, over those with a
 * negative best link, of that link. Failing that, the smallest score that is not zero. */
static double
typical_loss(const CpSide *side)
{
  g_autofree double *losses = g_new(double, side->count);
  guint count = 0;
  double smallest = INFINITY;

  for (guint line = 0; line < side->count; line++) {
    double best = -INFINITY;

    for (guint k = side->start[line]; k < side->start[line + 1]; k++) {
      best = MAX(best, side->links[k].score);
      if (side->links[k].score != 0)
        smallest = MIN(smallest, fabs(side->links[k].score));
    }
    if (side->lines[line].partner == CP_NONE && best < 0 && best > -INFINITY)
      losses[count++] = -best;
  }
  if (count == 0)
    return isfinite(smallest) ? smallest : 1;
  qsort(losses, count, sizeof(double), cp_compare_doubles);
  return losses[(count - 1) / 2];
}

/* A lower floor makes staying unpaired dearer. It goes no deeper than it must, since the duals
 * follow it down and take the scores' last digits with them. */
static void
lower_floor(Clearing *clearing, int side)
{
  CpMarket *market = clearing->market;
  CpSide *shorter = &market->sides[side];

  cp_market_link_columns(market);
  shorter->floor = MIN(FLOOR_GROWTH * shorter->floor, -4 * typical_loss(shorter));
  cp_market_set_stalls(market, 0);
  if (shorter->floor < -DBL_MAX / FLOOR_GROWTH)
    cp_market_fail_too_large(market->backend);
  clearing->put_off = !search(clearing, FIRST_PATIENCE);
}

void
cp_market_clear(CpMarket *market, gboolean draft)
{
  CpSide *rows = &market->sides[CP_ROWS], *columns = &market->sides[CP_COLUMNS];
  int shorter = rows->count <= columns->count ? CP_ROWS : CP_COLUMNS;
  guint may_leave = draft ? market->sides[shorter].count / 8 : 0;
  g_autofree guint *line_of_column = g_new(guint, market->scanner->scores->columns);
  g_autofree double *bounds = g_new(double, rows->count);
  g_autofree double *bounded_at = g_new(double, columns->count);
  Clearing clearing = {market, rows, columns, line_of_column, bounds, bounded_at};

  for (guint i = 0; i < rows->count; i++) {
    rows->lines[i].dual = rows->floor;
    bounds[i] = INFINITY;
  }
  for (guint j = 0; j < columns->count; j++) {
    line_of_column[columns->index[j]] = j;
    bounded_at[j] = columns->lines[j].dual;
  }
  clearing.is_complete = (gsize)rows->count * columns->count <= CP_GATHER_CELLS;
  if (clearing.is_complete)
    cp_market_list_everything(market);
  while (!cp_backend_stopped(market->backend)) {
    if (clearing.is_complete ? mend(market) : trade(&clearing))
      continue;
    if (cp_market_count_unpaired(market, shorter) <= may_leave || !can_pair_more(&clearing))
      break;
    lower_floor(&clearing, shorter);
  }
}
