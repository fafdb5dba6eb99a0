#include "cp-planner.h"

#include <omp.h>

/* The share of cells stored above which the dense form beats the sparse ones. */
#define DENSE_FROM 0.4
/* The share above which a second sparse operand is better made dense. */
#define DENSIFY_FROM 0.05

#define GPU_START_SECONDS 0.6
/* Multiply-adds that a thread does in a second, and how many threads memory can keep fed. */
#define THREAD_RATE 3e9
#define USEFUL_THREADS 8

/* Boyer and Moore's vote finds the only value that can hold a majority. */
double
cp_plan_common_value(const CpSparse *s, guint row)
{
  double candidate = 0;
  guint lead = 0;
  guint count = 0;

  if (s->start[row + 1] - s->start[row] <= s->columns / 2)
    return 0;
  for (guint k = s->start[row]; k < s->start[row + 1]; k++) {
    if (lead == 0)
      candidate = s->value[k];
    lead = s->value[k] == candidate ? lead + 1 : lead - 1;
  }
  for (guint k = s->start[row]; k < s->start[row + 1]; k++)
    count += s->value[k] == candidate;
  return count > s->columns / 2 ? candidate : 0;
}

static gboolean
is_diagonal(const CpSparse *s)
{
  for (guint i = 0; i < s->rows; i++)
    for (guint k = s->start[i]; k < s->start[i + 1]; k++)
      if (s->index[k] != i)
        return FALSE;
  return s->rows == s->columns;
}

static double
count_departures(const CpSparse *s)
{
  double departures = 0;

  for (guint i = 0; i < s->rows; i++) {
    double common = cp_plan_common_value(s, i);

    departures += common == 0 ? s->start[i + 1] - s->start[i] : s->columns;
    for (guint k = s->start[i]; common != 0 && k < s->start[i + 1]; k++)
      departures -= s->value[k] == common;
  }
  return departures;
}

CpForm
cp_plan_product(const CpSparse *s)
{
  double entries = cp_sparse_count(s);

  if (entries == 0)
    return CP_FORM_EMPTY;
  if (is_diagonal(s))
    return CP_FORM_DIAGONAL;

  /* The rank-one term costs one entry for each row and each column. */
  double complement = count_departures(s) + s->rows + s->columns;
  if (MIN(entries, complement) > DENSE_FROM * s->rows * s->columns)
    return CP_FORM_DENSE;
  return complement < entries ? CP_FORM_COMPLEMENT : CP_FORM_SPARSE;
}

gboolean
cp_plan_densify(const CpSparse *b)
{
  return cp_sparse_count(b) > DENSIFY_FROM * b->rows * b->columns;
}

gboolean
cp_plan_gpu(double work)
{
  return work / THREAD_RATE / MIN(omp_get_max_threads(), USEFUL_THREADS) > GPU_START_SECONDS;
}
