#include "cp-clue.h"

#include <math.h>
#include <stdlib.h>

/* Stands for a factor of zero; finite, so that sums of evidence can still be compared. */
#define IMPOSSIBLE (-1e6F)

/* What is assumed before anything has been learned. */
#define FIRST_COPIED 0.9
#define FIRST_CORRELATION_POOLED 0.8
#define FIRST_CORRELATION_APART 0.6

/* Fitting reads at most this many pairs, evenly spaced. */
#define FITTED_PAIRS 3000
#define FITTING_ROUNDS 4
#define MAX_CORRELATION 0.99999
/* A matching made to fit the edges overstates how well anything derived from them agrees. */
#define MAX_DERIVED_CORRELATION 0.8
/* A category's own share of copies outweighs the attribute's once it has this many pairs. */
#define CATEGORY_PRIOR 10.0

typedef struct {
  double value;
  guint side;
  guint item;
} Entry;

static int
compare_entries(const void *first, const void *second)
{
  double x = ((const Entry *)first)->value;
  double y = ((const Entry *)second)->value;

  return (x > y) - (x < y);
}

/* The normal quantile, within 0.03 over the range that matters (Tukey's λ = 0.14). */
static float
normal_score(double below, double at, double total)
{
  float p = (float)((below + at / 2 + 0.5) / (total + 1));

  return 4.91F * (powf(p, 0.14F) - powf(1 - p, 0.14F));
}

/* Numbers the distinct values in rising order, and returns the share of them that both graphs have.
 */
static double
rank_values(CpClue *clue, const CpFactor *factor)
{
  const double *values[2] = {factor->a, factor->b};
  g_autofree Entry *entries = g_new(Entry, (gsize)factor->n_a + factor->n_b + 1);
  guint total[2] = {0};
  guint below[2] = {0};
  guint distinct[2] = {0};
  guint n_entries = 0;
  guint shared = 0;

  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < clue->n[side]; i++) {
      clue->traits[side][i].code = -1;
      if (!isnan(values[side][i])) {
        entries[n_entries++] = (Entry){values[side][i], side, i};
        total[side]++;
      }
    }
  qsort(entries, n_entries, sizeof *entries, compare_entries);

  for (guint next = 0; next < n_entries; clue->n_codes++) {
    guint code = clue->n_codes;
    guint at[2] = {0};
    double value = entries[next].value;

    for (; next < n_entries && entries[next].value == value; next++) {
      clue->traits[entries[next].side][entries[next].item].code = (int)code;
      at[entries[next].side]++;
    }
    float pooled = normal_score(below[0] + below[1], at[0] + at[1], n_entries);
    clue->frequency[code] = (float)(at[0] + at[1]) / (float)n_entries;
    for (guint side = 0; side < 2; side++) {
      clue->normal[CP_RANKS_POOLED][side][code] = pooled;
      clue->normal[CP_RANKS_APART][side][code] = normal_score(below[side], at[side], total[side]);
      below[side] += at[side];
      distinct[side] += at[side] > 0;
    }
    shared += at[0] > 0 && at[1] > 0;
  }
  return (double)shared / MAX(MIN(distinct[0], distinct[1]), 1);
}

static void
set_given_traits(CpClue *clue, const CpFactor *factor)
{
  const double *values[2] = {factor->a, factor->b};
  gboolean is_gaussian = factor->kind == CP_KIND_MEASURABLE && factor->rho > 0;
  float scale = (float)-log(MAX(factor->mean, 1e-12));
  float mismatch = is_gaussian ? 0 : (float)MAX(-0.5 / (factor->rho * factor->rho), IMPOSSIBLE);
  double origin = NAN; /* keeps z small, whatever the values' offset */

  clue->sharpness = is_gaussian ? 0.5F : 0;
  clue->floor = IMPOSSIBLE;
  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < clue->n[side]; i++) {
      CpTrait *trait = &clue->traits[side][i];

      if (trait->code < 0)
        continue;
      if (isnan(origin))
        origin = values[side][i];
      trait->z =
          is_gaussian ? (float)CLAMP((values[side][i] - origin) / factor->rho, -1e15, 1e15) : 0;
      trait->lift = (scale + mismatch) / 2;
      trait->equal = scale;
    }
}

/* log of the Gaussian copula's density = lift(x) + lift(y) − sharpness·(x − y)² */
static double
copula_lift(double r, double x)
{
  return r * x * x / (2 * (1 + r)) - log1p(-r * r) / 4;
}

static double
copula_sharpness(double r)
{
  return r / (2 * (1 - r * r));
}

static void
set_measurable_traits(CpClue *clue)
{
  double independent = 1 - clue->copied - clue->correlated;
  float offset = (float)(log(clue->correlated) / 2 + copula_lift(clue->correlation, 0));
  float curvature = (float)(clue->correlation / (2 * (1 + clue->correlation)));

  clue->sharpness = (float)copula_sharpness(clue->correlation);
  clue->floor = (float)log(independent);
  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < clue->n[side]; i++) {
      CpTrait *trait = &clue->traits[side][i];

      if (trait->code < 0)
        continue;
      trait->z = clue->normal[clue->ranks][side][trait->code];
      trait->lift = offset + curvature * trait->z * trait->z;
      if (side == CP_B)
        continue;

      /* No value can be likelier than a certain copy. */
      float most = 1 / clue->frequency[trait->code];
      float z = clue->normal[clue->ranks][CP_B][trait->code];
      float near = expf(trait->lift + offset + curvature * z * z -
                        clue->sharpness * (trait->z - z) * (trait->z - z));
      trait->equal = logf(MIN((float)clue->copied * most + near + (float)independent, most));
    }

  clue->sharpness *= clue->weight;
  clue->floor *= clue->weight;
  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < clue->n[side]; i++) {
      clue->traits[side][i].lift *= clue->weight;
      clue->traits[side][i].equal *= clue->weight;
    }
}

/* copies and seen count, for each category, the pairs that copied it and all that hold it. */
static void
set_categorical_traits(CpClue *clue, const float *copies, const float *seen)
{
  double copied = clue->copied;

  clue->floor = IMPOSSIBLE;
  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < clue->n[side]; i++) {
      CpTrait *trait = &clue->traits[side][i];

      if (trait->code < 0)
        continue;
      double own = !seen ? copied
                         : (copies[trait->code] + CATEGORY_PRIOR * copied) /
                               (seen[trait->code] + CATEGORY_PRIOR);
      trait->lift = (float)log((1 - own) / sqrt(1 - copied));
      trait->equal = (float)log(own / clue->frequency[trait->code] + 1 - own);
    }
}

static void
set_bound(CpClue *clue)
{
  float lift[2] = {-INFINITY, -INFINITY};

  clue->most = 0;
  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < clue->n[side]; i++) {
      lift[side] = MAX(lift[side], clue->traits[side][i].lift);
      clue->most = MAX(clue->most, clue->traits[side][i].equal);
    }
  clue->most = MAX(clue->most, lift[CP_A] + lift[CP_B]);
}

static CpClue *
clue_allocate(const CpClue *fields)
{
  CpClue *clue = g_memdup2(fields, sizeof *fields);
  gsize n_values = (gsize)fields->n[CP_A] + fields->n[CP_B] + 1;

  clue->frequency = g_new0(float, 5 * n_values);
  for (guint side = 0; side < 2; side++) {
    clue->traits[side] = g_new0(CpTrait, (gsize)fields->n[side] + 1);
    for (guint ranks = 0; ranks < 2; ranks++)
      clue->normal[ranks][side] = clue->frequency + (1 + 2 * ranks + side) * n_values;
  }
  return clue;
}

CpClue *
cp_clue_new(const CpFactor *factor, CpRanks ranks, float weight)
{
  CpClue *clue = clue_allocate(&(CpClue){
      .kind = factor->kind,
      .learned = factor->rho_is_automatic,
      .n = {factor->n_a, factor->n_b},
      .ranks = ranks,
      .weight = weight,
  });
  double shared = rank_values(clue, factor);

  if (!clue->learned) {
    set_given_traits(clue, factor);
  } else if (clue->kind == CP_KIND_CATEGORICAL) {
    clue->copied = FIRST_COPIED;
    set_categorical_traits(clue, NULL, NULL);
  } else {
    /* Many distinct values that both graphs hold were hardly measured twice. */
    double variety = (double)clue->n_codes / MAX(MAX(factor->n_a, factor->n_b), 1);

    clue->copied = 0.01 + 0.9 * shared * shared * MIN(5 * variety, 1);
    clue->correlated = 0.95 * (1 - clue->copied);
    clue->correlation =
        ranks == CP_RANKS_APART ? FIRST_CORRELATION_APART : FIRST_CORRELATION_POOLED;
    set_measurable_traits(clue);
  }
  set_bound(clue);
  return clue;
}

CpClue *
cp_clue_copy(const CpClue *clue)
{
  CpClue *copy = clue_allocate(clue);

  memcpy(copy->frequency, clue->frequency,
         5 * ((gsize)clue->n[CP_A] + clue->n[CP_B] + 1) * sizeof(float));
  for (guint side = 0; side < 2; side++)
    memcpy(copy->traits[side], clue->traits[side], clue->n[side] * sizeof(CpTrait));
  return copy;
}

void
cp_clue_free(CpClue *clue)
{
  g_free(clue->traits[CP_A]);
  g_free(clue->traits[CP_B]);
  g_free(clue->frequency);
  g_free(clue);
}

/* Expectation-maximisation of the share of copies; pairs hold codes. */
static void
fit_categorical(CpClue *clue, const CpEdge *codes, guint n_pairs)
{
  g_autofree float *copies = g_new(float, clue->n_codes + 1);
  g_autofree float *seen = g_new0(float, clue->n_codes + 1);

  for (guint i = 0; i < n_pairs; i++) {
    seen[codes[i].source] += 0.5F;
    seen[codes[i].target] += 0.5F;
  }
  for (guint round = 0; round < FITTING_ROUNDS; round++) {
    double copied = clue->copied;
    double total = 0;

    memset(copies, 0, clue->n_codes * sizeof *copies);
    for (guint i = 0; i < n_pairs; i++)
      if (codes[i].source == codes[i].target) {
        double share = copied / (copied + (1 - copied) * clue->frequency[codes[i].source]);

        copies[codes[i].source] += (float)share;
        total += share;
      }
    clue->copied = (total + 1.5) / (n_pairs + 2);
  }
  set_categorical_traits(clue, copies, seen);
}

/* Expectation-maximisation of the mixture under the clue's ranks; returns its log-likelihood. */
static double
fit_mixture(CpClue *clue, const CpEdge *codes, guint n_pairs)
{
  double likelihood = 0;

  for (guint round = 0; round < FITTING_ROUNDS; round++) {
    double r = clue->correlation;
    double offset = 2 * copula_lift(r, 0);
    double independent = 1 - clue->copied - clue->correlated;
    double copies = 0.1; /* the sums start from a weak prior */
    double near = 2;
    double differences = near * 0.5;
    double sums = near * 3.5;

    likelihood = 0;
    for (guint i = 0; i < n_pairs; i++) {
      double x = clue->normal[clue->ranks][CP_A][codes[i].source];
      double y = clue->normal[clue->ranks][CP_B][codes[i].target];
      double gap = (x - y) * (x - y);
      double as_near = clue->correlated * exp(offset + r * (x * x + y * y) / (2 * (1 + r)) -
                                              copula_sharpness(r) * gap);
      double as_copy = 0;

      if (codes[i].source == codes[i].target) {
        as_copy = clue->copied / clue->frequency[codes[i].source];
        as_near = MIN(as_near, clue->correlated / clue->frequency[codes[i].source]);
      }
      double total = as_copy + as_near + independent;
      copies += as_copy / total;
      near += as_near / total;
      differences += as_near / total * gap;
      sums += as_near / total * (x + y) * (x + y);
      likelihood += log(total);
    }
    clue->copied = copies / (n_pairs + 2.6);
    clue->correlated = near / (n_pairs + 2.6);
    clue->correlation = CLAMP((sums - differences) / (sums + differences), 0,
                              clue->weight < 1 ? MAX_DERIVED_CORRELATION : MAX_CORRELATION);
  }
  return likelihood;
}

static void
fit_measurable(CpClue *clue, const CpEdge *codes, guint n_pairs)
{
  CpClue other = *clue;

  other.ranks = clue->ranks == CP_RANKS_POOLED ? CP_RANKS_APART : CP_RANKS_POOLED;
  if (fit_mixture(&other, codes, n_pairs) > fit_mixture(clue, codes, n_pairs))
    *clue = other;
  set_measurable_traits(clue);
}

void
cp_clue_fit(CpClue *clue, const CpEdge *pairs, guint n_pairs)
{
  if (!clue->learned)
    return;

  g_autofree CpEdge *codes = g_new(CpEdge, n_pairs + 1);
  guint step = clue->kind == CP_KIND_CATEGORICAL ? 1 : n_pairs / FITTED_PAIRS + 1;
  guint n_codes = 0;

  for (guint i = 0; i < n_pairs; i += step) {
    int a = clue->traits[CP_A][pairs[i].source].code;
    int b = clue->traits[CP_B][pairs[i].target].code;

    if (a >= 0 && b >= 0)
      codes[n_codes++] = (CpEdge){a, b};
  }
  if (clue->kind == CP_KIND_CATEGORICAL)
    fit_categorical(clue, codes, n_codes);
  else
    fit_measurable(clue, codes, n_codes);
  set_bound(clue);
}

float
cp_clue_rank(const CpClue *clue, guint side, guint item)
{
  int code = clue->traits[side][item].code;

  return code < 0 || clue->kind == CP_KIND_CATEGORICAL ? 0
                                                       : clue->normal[CP_RANKS_APART][side][code];
}
