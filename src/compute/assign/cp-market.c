/* The shortlist of cells, and keeping the duals true to it. */
#include "cp-market.h"

#include <math.h>

#define ROUNDING 0x1p-49
/* Each stall recovers 15 digits, so a few are normal where scores span many orders. */
#define FREE_STALLS 8
#define TOLERANCE_GROWTH 1.5

static CpSide
side_new(guint count, guint *index)
{
  CpSide side = {.count = count, .index = index, .lines = g_new(CpLine, count)};

  for (guint k = 0; k < count; k++)
    side.lines[k] = (CpLine){.partner = CP_NONE};
  return side;
}

CpMarket *
cp_market_new(CpScanner *scanner, guint n_rows, guint *rows, guint n_columns, guint *columns)
{
  CpMarket market = {
      .scanner = scanner,
      .backend = scanner->scores->buffer.backend,
      .sides = {side_new(n_rows, rows), side_new(n_columns, columns)},
      .news = g_array_new(FALSE, FALSE, sizeof(CpCell)),
      .tolerance = ROUNDING,
  };

  market.sides[CP_ROWS].start = g_new0(guint, n_rows + 1);
  return g_memdup2(&market, sizeof market);
}

static void
set_links(CpSide *side, guint *start, CpLink *links)
{
  g_free(side->start);
  g_free(side->links);
  side->start = start;
  side->links = links;
}

void
cp_market_free(CpMarket *market)
{
  for (int s = 0; s < 2; s++) {
    g_free(market->sides[s].index);
    g_free(market->sides[s].lines);
    set_links(&market->sides[s], NULL, NULL);
  }
  g_array_unref(market->news);
  g_free(market);
}

/* Searches that reach a deep floor leave its rounding in every dual that they pass. */
void
cp_market_set_stalls(CpMarket *market, guint stalls)
{
  gboolean stuck = stalls > FREE_STALLS;

  market->stalls = stalls;
  market->tolerance = stuck ? ROUNDING * pow(TOLERANCE_GROWTH, stalls - FREE_STALLS) : ROUNDING;
  market->blur = stuck ? -market->sides[CP_ROWS].floor - market->sides[CP_COLUMNS].floor : 0;
}

guint
cp_market_absorb(CpMarket *market)
{
  CpSide *rows = &market->sides[CP_ROWS], *columns = &market->sides[CP_COLUMNS];
  const CpCell *news = (const CpCell *)market->news->data;
  guint n_news = market->news->len, n_old = rows->start[rows->count], kept = 0;
  g_autofree guint *end = g_new0(guint, rows->count + 1);
  g_autofree guint *last_seen_by = g_new0(guint, columns->count);
  guint *start = g_new(guint, rows->count + 1);
  CpLink *links = g_new(CpLink, (gsize)n_old + n_news);

  for (guint k = 0; k < n_news; k++)
    end[news[k].row + 1]++;
  for (guint i = 0; i < rows->count; i++) {
    guint degree = rows->start[i + 1] - rows->start[i];

    for (guint k = 0; k < degree; k++)
      links[end[i] + k] = rows->links[rows->start[i] + k];
    end[i] += degree;
    end[i + 1] += end[i];
  }
  for (guint k = 0; k < n_news; k++)
    links[end[news[k].row]++] = (CpLink){news[k].score, news[k].column};

  for (guint i = 0, k = 0; i < rows->count; i++)
    for (start[i] = kept; k < end[i]; k++) {
      CpLink link = links[k];

      links[kept] = link;
      kept += last_seen_by[link.other] != i + 1;
      last_seen_by[link.other] = i + 1;
    }
  start[rows->count] = kept;
  set_links(rows, start, links);
  set_links(columns, NULL, NULL);
  g_array_set_size(market->news, 0);
  return kept - n_old;
}

void
cp_market_link_columns(CpMarket *market)
{
  CpSide *rows = &market->sides[CP_ROWS], *columns = &market->sides[CP_COLUMNS];

  if (columns->start)
    return;

  guint n_links = rows->start[rows->count];
  guint *start = g_new0(guint, columns->count + 2);
  CpLink *links = g_new(CpLink, n_links);

  for (guint k = 0; k < n_links; k++)
    start[rows->links[k].other + 2]++;
  for (guint j = 0; j < columns->count; j++)
    start[j + 2] += start[j + 1];
  for (guint i = 0; i < rows->count; i++)
    for (guint k = rows->start[i]; k < rows->start[i + 1]; k++)
      links[start[rows->links[k].other + 1]++] = (CpLink){rows->links[k].score, i};
  set_links(columns, start, links);
}

static void
raise_dual(CpLine *line, CpLine *others, double dual)
{
  line->dual = dual;
  if (line->partner != CP_NONE)
    others[line->partner].partner = CP_NONE;
  line->partner = CP_NONE;
}

static gboolean
is_broken(const CpMarket *market, const CpLine *row, const CpLine *column, double score)
{
  return cp_market_undercuts(market, score - column->dual, row->dual, column->dual);
}

/* The rounding of a long search can take a small dual through its floor. */
static guint
restore_floors(CpMarket *market)
{
  guint count = 0;

  for (int s = 0; s < 2; s++) {
    CpSide *side = &market->sides[s];
    CpLine *others = market->sides[!s].lines;

    for (CpLine *line = side->lines; line < side->lines + side->count; line++) {
      double other_dual = line->partner != CP_NONE ? others[line->partner].dual : 0;

      if (cp_market_undercuts(market, side->floor, line->dual, other_dual)) {
        raise_dual(line, others, side->floor);
        count++;
      }
      line->dual = MAX(line->dual, side->floor);
    }
  }
  return count;
}

/* Raising either end of a link mends it, at the cost of that end's pair. So take an end that has no
 * pair, or else the one that mends more links. */
guint
cp_market_repair(CpMarket *market)
{
  const CpSide *side = &market->sides[CP_ROWS];
  CpLine *rows = side->lines, *columns = market->sides[CP_COLUMNS].lines;
  g_autoptr(GArray) broken = g_array_new(FALSE, FALSE, sizeof(CpCell));
  g_autofree guint *in_row = g_new0(guint, side->count);
  g_autofree guint *in_column = g_new0(guint, market->sides[CP_COLUMNS].count);
  guint sunk = restore_floors(market);

  for (guint i = 0; i < side->count; i++)
    for (guint k = side->start[i]; k < side->start[i + 1]; k++) {
      CpLink link = side->links[k];

      if (is_broken(market, &rows[i], &columns[link.other], link.score)) {
        g_array_append_val(broken, ((CpCell){link.score, i, link.other}));
        in_row[i]++;
        in_column[link.other]++;
      }
    }
  for (guint k = 0; k < broken->len; k++) {
    CpCell cell = g_array_index(broken, CpCell, k);
    CpLine *row = &rows[cell.row], *column = &columns[cell.column];

    if (!is_broken(market, row, column, cell.score))
      continue;
    if ((row->partner == CP_NONE) != (column->partner == CP_NONE)
            ? column->partner == CP_NONE
            : in_column[cell.column] > in_row[cell.row])
      raise_dual(column, rows, cell.score - row->dual);
    else
      raise_dual(row, columns, cell.score - column->dual);
  }
  return sunk + broken->len;
}

guint
cp_market_count_unpaired(const CpMarket *market, int side)
{
  guint count = 0;

  for (guint k = 0; k < market->sides[side].count; k++)
    count += market->sides[side].lines[k].partner == CP_NONE;
  return count;
}
