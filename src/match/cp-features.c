/* A Gaussian is the convolution of two narrower ones,
 *
 *   exp(−(a − b)² / 2ρ²) = √(2/π) / ρ ∫ exp(−(a − x)² / ρ²) exp(−(b − x)² / ρ²) dx
 *
 * and the trapezoid rule of step hρ gives the integral within 2 exp(−π² / 2h²). Its nodes are the
 * features. Values too far apart to share a node form separate clusters, and a cluster of one value
 * needs one feature, which is also how equality and categories are expanded. */
#include "cp-features.h"

#include <math.h>
#include <stdlib.h>

#define STEP 0.4 /* h: an error of 1e-13 */
#define REACH 14 /* nodes kept on each side of a value: the next weighs under 1e-13 */
#define NODES (2 * REACH)

/* The features that come before the nodes. */
enum {
  MISMATCH, /* what any two categories share */
  MISSING_IN_A,
  MISSING_IN_B,
  FIRST_NODE,
};

/* Where a distinct value's features lie. */
typedef struct {
  double value;
  guint first;
  double offset; /* from the first node to the value, in steps; 0 if it has one feature */
} Place;

typedef struct {
  const CpFactor *factor;
  Place *places;
  guint n_places;
  guint n_features;
  gboolean has_nodes;
  double mismatch;
} Expansion;

static int
compare_places(const void *first, const void *second)
{
  double x = ((const Place *)first)->value;
  double y = ((const Place *)second)->value;

  return (x > y) - (x < y);
}

static void
list_distinct_values(Expansion *expansion)
{
  const CpFactor *factor = expansion->factor;
  Place *places = g_new0(Place, (gsize)factor->n_a + factor->n_b + 1);
  guint count = 0;

  for (guint i = 0; i < factor->n_a + factor->n_b; i++) {
    places[count].value = i < factor->n_a ? factor->a[i] : factor->b[i - factor->n_a];
    count += !isnan(places[count].value);
  }
  qsort(places, count, sizeof *places, compare_places);
  for (guint i = 0; i < count; i++)
    if (i == 0 || places[i].value != places[expansion->n_places - 1].value)
      places[expansion->n_places++] = places[i];
  expansion->places = places;
}

static Expansion
expansion_new(const CpFactor *factor)
{
  gboolean measurable = factor->kind == CP_KIND_MEASURABLE;
  double step = measurable ? STEP * factor->rho : 0;
  Expansion expansion = {
      .factor = factor,
      .n_features = FIRST_NODE,
      .mismatch = measurable ? 0 : cp_factor_get_mismatch(factor),
  };

  list_distinct_values(&expansion);

  Place *places = expansion.places;
  for (guint first = 0, end = 1; first < expansion.n_places; first = end++) {
    guint base = expansion.n_features;

    while (end < expansion.n_places && (places[end].value - places[end - 1].value) / step < NODES)
      end++;
    if (end == first + 1) {
      places[first].first = expansion.n_features++;
      continue;
    }
    for (guint i = first; i < end; i++) {
      double position = (places[i].value - places[first].value) / step;

      places[i].first = base + (guint)position;
      places[i].offset = position - floor(position) + REACH - 1;
    }
    expansion.n_features = places[end - 1].first + NODES;
    expansion.has_nodes = TRUE;
  }
  return expansion;
}

/* Writes the weights of a value's own features, and returns their number. */
static guint
weigh(const Expansion *expansion, double value, guint *first, double weights[NODES])
{
  const Place *place = bsearch(&(Place){value}, expansion->places, expansion->n_places,
                               sizeof *place, compare_places);

  *first = place->first;
  if (place->offset == 0) {
    weights[0] = sqrt(1 - expansion->mismatch);
    return 1;
  }

  /* exp(−h²(k − offset)²), whose ratios from node to node are geometric. */
  double weight = sqrt(STEP * sqrt(2 / G_PI)) * exp(-STEP * STEP * place->offset * place->offset);
  double ratio = exp(STEP * STEP * (2 * place->offset - 1));
  for (guint k = 0; k < NODES; k++) {
    weights[k] = weight;
    weight *= ratio;
    ratio *= exp(-2 * STEP * STEP);
  }
  return NODES;
}

static gboolean
any_missing(const double *values, guint count)
{
  for (guint i = 0; i < count; i++)
    if (isnan(values[i]))
      return TRUE;
  return FALSE;
}

/* A pair with a missing value takes the mean: through MISSING_IN_A if A's is, else MISSING_IN_B. */
static CpSparse *
expand_side(const Expansion *expansion, gboolean is_a)
{
  const CpFactor *factor = expansion->factor;
  const double *values = is_a ? factor->a : factor->b;
  guint count = is_a ? factor->n_a : factor->n_b;
  gboolean other_has_gaps =
      is_a ? any_missing(factor->b, factor->n_b) : any_missing(factor->a, factor->n_a);
  CpSparse *features = cp_sparse_new(expansion->n_features, count,
                                     (gsize)count * (expansion->has_nodes ? NODES + 1 : 3));

  for (guint i = 0; i < count; i++) {
    double weights[NODES];
    guint first;

    if (other_has_gaps && !(is_a && isnan(values[i])))
      cp_sparse_append(features, is_a ? MISSING_IN_B : MISSING_IN_A, 1);
    if (isnan(values[i])) {
      cp_sparse_append(features, is_a ? MISSING_IN_A : MISSING_IN_B, factor->mean);
    } else {
      if (expansion->mismatch > 0)
        cp_sparse_append(features, MISMATCH, sqrt(expansion->mismatch));
      for (guint k = 0, n = weigh(expansion, values[i], &first, weights); k < n; k++)
        cp_sparse_append(features, first + k, weights[k]);
    }
    cp_sparse_end_row(features);
  }
  return features;
}

void
cp_features_expand(const CpFactor *factor, CpSparse **a, CpSparse **b)
{
  Expansion expansion = expansion_new(factor);

  *a = expand_side(&expansion, TRUE);
  *b = expand_side(&expansion, FALSE);
  g_free(expansion.places);
}

/* Adds up the features of the values that are present, and returns how many those are. */
static guint
sum_features(const Expansion *expansion, const double *values, guint count, double *sums)
{
  guint present = 0;

  for (guint i = 0; i < count; i++) {
    double weights[NODES];
    guint first;

    if (isnan(values[i]))
      continue;
    present++;
    for (guint k = 0, n = weigh(expansion, values[i], &first, weights); k < n; k++)
      sums[first + k] += weights[k];
  }
  return present;
}

double
cp_features_mean(const CpFactor *factor)
{
  Expansion expansion = expansion_new(factor);
  g_autofree double *sums_a = g_new0(double, expansion.n_features);
  g_autofree double *sums_b = g_new0(double, expansion.n_features);
  double pairs = (double)sum_features(&expansion, factor->a, factor->n_a, sums_a) *
                 sum_features(&expansion, factor->b, factor->n_b, sums_b);
  double total = 0;

  for (guint r = 0; r < expansion.n_features; r++)
    total += sums_a[r] * sums_b[r];
  g_free(expansion.places);
  return pairs > 0 ? MIN(expansion.mismatch + total / pairs, 1) : 1;
}
