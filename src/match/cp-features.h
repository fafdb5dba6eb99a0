/* A factor as an inner product of sparse features, none of them negative:
 *
 *   factor(i, j) = Σ_r a(i, r) b(j, r)      within 1e-12
 *
 * Sums of a factor over many pairs then cost only as much as the items. */
#pragma once

#include "cp-factor.h"

/* The most features that one item has. */
#define CP_ITEM_FEATURES 29

typedef struct {
  const CpFactor *factor;
  guint count;
  guint *first;   /* for A's items and then B's, the first feature of its value */
  double *offset; /* from there to the value, in nodes; 0 if the value has one feature */
  double mismatch;
  gboolean has_gaps[2]; /* values are missing in A, in B */
} CpFeatures;

typedef struct {
  guint index[CP_ITEM_FEATURES];
  double value[CP_ITEM_FEATURES];
} CpItemFeatures;

/* Borrows the factor. */
CpFeatures *cp_features_new(const CpFactor *factor);
void cp_features_free(CpFeatures *features);

/* The number of features of an item of A (side 0) or B; also lists them, unless own is NULL. */
guint cp_features_get(const CpFeatures *features, guint side, guint item, CpItemFeatures *own);

/* The factor's mean over the pairs with both values, or 1 if there are none. */
double cp_features_mean(const CpFactor *factor);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpFeatures, cp_features_free)
