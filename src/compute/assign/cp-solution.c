/* A matrix's assignment by way of markets, to the last digit of its smallest scores. */
#include "cp-market.h"

#include "cp-error.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* A pair this far below its duals has lost too many digits to them. */
#define DWARFED 0x1p-13

typedef struct {
  CpScanner scanner;
  CpSurvey survey; /* made when it is first needed */
  CpAssignment *assignment;
} Solution;

static void
solution_clear(Solution *solution)
{
  g_clear_pointer(&solution->scanner.lines, cp_buffer_free);
  g_clear_pointer(&solution->scanner.numbers, cp_buffer_free);
  g_clear_pointer(&solution->scanner.answers, cp_buffer_free);
  g_free(solution->survey.sums[CP_ROWS]);
  g_free(solution->survey.sums[CP_COLUMNS]);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Solution, solution_clear)

void
cp_market_fail_too_large(CpBackend *backend)
{
  cp_backend_fail(backend, g_error_new_literal(CP_ERROR, CP_ERROR_LIMIT,
                                               _("The scores are too large to add up")));
}

static void
survey_matrix(Solution *solution)
{
  const CpDense *scores = solution->scanner.scores;
  CpBackend *backend = scores->buffer.backend;
  CpSurvey *survey = &solution->survey;

  survey->sums[CP_ROWS] = g_new0(double, scores->rows);
  survey->sums[CP_COLUMNS] = g_new0(double, scores->columns);
  backend->assign->sum_lines(&solution->scanner, survey->sums[CP_ROWS], survey->sums[CP_COLUMNS]);
  for (gsize i = 0; i < scores->rows; i++)
    survey->total += survey->sums[CP_ROWS][i];
  if (!isfinite(survey->total))
    cp_market_fail_too_large(backend);
}

static int
compare_by_sum(gconstpointer first, gconstpointer second, gpointer data)
{
  const double *sums = data;
  double a = sums[*(const guint *)first], b = sums[*(const guint *)second];

  return (a < b) - (a > b);
}

/* Takes the lists of lines, and pairs them afresh in the assignment. */
static CpMarket *
solve_lines(Solution *solution, const guint *counts, guint **lines)
{
  CpMatching *matching = solution->assignment->matching;
  guint *partners[] = {matching->of_a, matching->of_b};

  if (!solution->survey.sums[CP_ROWS])
    survey_matrix(solution);
  for (int s = 0; s < 2; s++)
    g_qsort_with_data(lines[s], (int)counts[s], sizeof(guint), compare_by_sum,
                      solution->survey.sums[s]);

  CpMarket *market = cp_market_new(&solution->scanner, counts[0], lines[0], counts[1], lines[1]);
  cp_market_run(market, &solution->survey, FALSE);
  for (int s = 0; s < 2; s++)
    for (guint k = 0; k < counts[s]; k++) {
      guint partner = market->sides[s].lines[k].partner;

      partners[s][lines[s][k]] = partner == CP_NONE ? CP_NONE : lines[!s][partner];
    }
  return market;
}

static gboolean
is_dwarfed(const CpLine *line, const CpLine *others, double scale)
{
  if (line->partner == CP_NONE)
    return TRUE;
  scale = fmax(scale, fmax(fabs(line->dual), fabs(others[line->partner].dual)));
  return fabs(line->score) < DWARFED * scale;
}

/* Dwarfed pairs are solved again among themselves and the unpaired, if there are at most `limit`
 * such rows. The total moves by no more than the duals' rounding, so the duals stand. Every dual
 * carries at least the rounding of a number of size `scale`. */
static void
resolve_dwarfed(Solution *solution, const CpMarket *market, double scale, guint limit)
{
  guint *lines[2], counts[2] = {0};

  for (int s = 0; s < 2; s++) {
    const CpSide *side = &market->sides[s];

    lines[s] = g_new(guint, side->count);
    for (guint k = 0; k < side->count; k++)
      if (is_dwarfed(&side->lines[k], market->sides[!s].lines, scale))
        lines[s][counts[s]++] = side->index[k];
  }

  guint pairs = counts[CP_ROWS] - cp_market_count_unpaired(market, CP_ROWS);
  gboolean has_choice = pairs > 0 && counts[CP_ROWS] + counts[CP_COLUMNS] > 2;
  if (!has_choice || counts[CP_ROWS] > limit || cp_backend_stopped(market->backend)) {
    g_free(lines[CP_ROWS]);
    g_free(lines[CP_COLUMNS]);
    return;
  }

  g_autoptr(CpMarket) part = solve_lines(solution, counts, lines);
  resolve_dwarfed(solution, part, part->blur, counts[CP_ROWS] - 1);
}

static guint *
all_lines(guint count)
{
  guint *lines = g_new(guint, count);

  for (guint k = 0; k < count; k++)
    lines[k] = k;
  return lines;
}

static gboolean
has_work(const CpDense *scores)
{
  return scores->rows > 0 && scores->columns > 0 && !cp_backend_stopped(scores->buffer.backend);
}

void
cp_market_solve(const CpDense *scores, CpAssignment *assignment)
{
  if (!has_work(scores))
    return;

  g_auto(Solution) solution = {.scanner = {scores}, .assignment = assignment};
  guint counts[] = {scores->rows, scores->columns};
  guint *lines[] = {all_lines(scores->rows), all_lines(scores->columns)};
  double *duals[] = {assignment->row_duals, assignment->column_duals};
  g_autoptr(CpMarket) market = solve_lines(&solution, counts, lines);

  for (int s = 0; s < 2; s++)
    for (guint k = 0; k < counts[s]; k++)
      duals[s][lines[s][k]] = market->sides[s].lines[k].dual;
  resolve_dwarfed(&solution, market, market->blur, scores->rows - 1);
}

void
cp_market_sharpen(const CpDense *scores, CpAssignment *assignment)
{
  if (!has_work(scores))
    return;

  g_auto(Solution) solution = {.scanner = {scores}, .assignment = assignment};
  g_autoptr(CpMarket) market =
      cp_market_new(&solution.scanner, scores->rows, all_lines(scores->rows), scores->columns,
                    all_lines(scores->columns));
  const CpMatching *matching = assignment->matching;
  const guint *partners[] = {matching->of_a, matching->of_b};
  const double *duals[] = {assignment->row_duals, assignment->column_duals};
  double largest = 0;

  /* A pair's score is the sum of its duals, give or take the rounding that dwarfs it. */
  for (int s = 0; s < 2; s++)
    for (guint k = 0; k < market->sides[s].count; k++) {
      guint partner = partners[s][k];
      double score = partner == CP_NONE ? 0 : duals[s][k] + duals[!s][partner];

      market->sides[s].lines[k] = (CpLine){duals[s][k], score, partner};
      largest = fmax(largest, fabs(duals[s][k]));
    }
  resolve_dwarfed(&solution, market, largest, scores->rows);
}
