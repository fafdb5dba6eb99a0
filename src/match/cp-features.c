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

/* Values that span fewer nodes are taken as one cluster, which spares sorting them. */
#define FEW_NODES 500

G_STATIC_ASSERT(NODES < CP_ITEM_FEATURES);

/* The features that come before the values' own. */
enum {
  MISMATCH, /* what any two categories share */
  MISSING_IN_A,
  MISSING_IN_B,
  FIRST_NODE,
};

typedef struct {
  double value;
  guint item; /* B's come after A's */
} Entry;

static int
compare_entries(const void *first, const void *second)
{
  double x = ((const Entry *)first)->value;
  double y = ((const Entry *)second)->value;

  return (x > y) - (x < y);
}

static void
place_cluster(CpFeatures *features, const Entry *entries, guint count, double low, double high)
{
  double step = STEP * features->factor->rho;

  for (guint i = 0; i < count; i++) {
    double position = low < high ? (entries[i].value - low) / step : 0;

    features->first[entries[i].item] = features->count + (guint)position;
    features->offset[entries[i].item] = low < high ? position - floor(position) + REACH - 1 : 0;
  }
  features->count += low < high ? (guint)((high - low) / step) + NODES : 1;
}

static void
place_numbers(CpFeatures *features, Entry *entries, guint count)
{
  double step = STEP * features->factor->rho;
  double low = INFINITY;
  double high = -INFINITY;

  for (guint i = 0; i < count; i++) {
    low = MIN(low, entries[i].value);
    high = MAX(high, entries[i].value);
  }
  if ((high - low) / step < FEW_NODES) {
    place_cluster(features, entries, count, low, high);
    return;
  }

  qsort(entries, count, sizeof *entries, compare_entries);
  for (guint first = 0, end = 1; first < count; first = end++) {
    while (end < count && (entries[end].value == entries[end - 1].value ||
                           ((entries[end].value - entries[end - 1].value) / step < NODES &&
                            isfinite(entries[end].value - entries[first].value))))
      end++;
    place_cluster(features, entries + first, end - first, entries[first].value,
                  entries[end - 1].value);
  }
}

CpFeatures *
cp_features_new(const CpFactor *factor)
{
  guint n_items = factor->n_a + factor->n_b;
  gboolean categorical = factor->kind == CP_KIND_CATEGORICAL;
  g_autofree Entry *entries = g_new(Entry, n_items + 1);
  guint count = 0;
  CpFeatures features = {
      .factor = factor,
      .count = FIRST_NODE + factor->n_categories,
      .first = g_new0(guint, n_items + 1),
      .offset = g_new0(double, n_items + 1),
      .mismatch = categorical ? cp_factor_get_mismatch(factor) : 0,
  };

  for (guint i = 0; i < n_items; i++) {
    double value = i < factor->n_a ? factor->a[i] : factor->b[i - factor->n_a];

    if (isnan(value))
      features.has_gaps[i >= factor->n_a] = TRUE;
    else if (categorical)
      features.first[i] = FIRST_NODE + (guint)value;
    else
      entries[count++] = (Entry){value, i};
  }
  if (count > 0)
    place_numbers(&features, entries, count);
  return g_memdup2(&features, sizeof features);
}

void
cp_features_free(CpFeatures *features)
{
  g_free(features->first);
  g_free(features->offset);
  g_free(features);
}

/* exp(−h²(k − offset)²), whose ratios from node to node are geometric. */
static void
weigh_nodes(double offset, double *weights)
{
  double weight = sqrt(STEP * sqrt(2 / G_PI)) * exp(-STEP * STEP * offset * offset);
  double ratio = exp(STEP * STEP * (2 * offset - 1));

  for (guint k = 0; k < NODES; k++) {
    weights[k] = weight;
    weight *= ratio;
    ratio *= exp(-2 * STEP * STEP);
  }
}

static void
add(CpItemFeatures *own, guint *count, guint index, double value)
{
  if (own) {
    own->index[*count] = index;
    own->value[*count] = value;
  }
  ++*count;
}

/* A pair with a missing value takes the mean: through MISSING_IN_A if A's is, else MISSING_IN_B. */
guint
cp_features_get(const CpFeatures *features, guint side, guint item, CpItemFeatures *own)
{
  const CpFactor *factor = features->factor;
  gboolean missing = isnan((side == 0 ? factor->a : factor->b)[item]);
  guint slot = side * factor->n_a + item;
  guint count = 0;

  if (features->has_gaps[1 - side] && !(side == 0 && missing))
    add(own, &count, MISSING_IN_B - side, 1);
  if (missing) {
    add(own, &count, MISSING_IN_A + side, factor->mean);
  } else if (features->offset[slot] == 0) {
    if (features->mismatch > 0)
      add(own, &count, MISMATCH, sqrt(features->mismatch));
    add(own, &count, features->first[slot], sqrt(1 - features->mismatch));
  } else {
    for (guint k = 0; own && k < NODES; k++)
      own->index[count + k] = features->first[slot] + k;
    if (own)
      weigh_nodes(features->offset[slot], own->value + count);
    count += NODES;
  }
  return count;
}

/* Adds up the features of the values that are present, and returns how many those are. */
static guint
sum_features(const CpFeatures *features, guint side, double *sums)
{
  const CpFactor *factor = features->factor;
  guint present = 0;
  CpItemFeatures own;

  for (guint i = 0; i < (side == 0 ? factor->n_a : factor->n_b); i++) {
    if (isnan((side == 0 ? factor->a : factor->b)[i]))
      continue;
    present++;
    for (guint k = 0, count = cp_features_get(features, side, i, &own); k < count; k++)
      sums[own.index[k]] += own.value[k];
  }
  return present;
}

double
cp_features_mean(const CpFactor *factor)
{
  g_autoptr(CpFeatures) features = cp_features_new(factor);
  g_autofree double *sums_a = g_new0(double, features->count);
  g_autofree double *sums_b = g_new0(double, features->count);
  double pairs = (double)sum_features(features, 0, sums_a) * sum_features(features, 1, sums_b);
  double total = 0;

  for (guint r = FIRST_NODE; r < features->count; r++)
    total += sums_a[r] * sums_b[r];
  return pairs > 0 ? MIN(features->mismatch + total / pairs, 1) : 1;
}
