/* One attribute's similarity between the items (vertices or edges) of A and those of B:
 *
 *   measurable    exp(−(a − b)² / 2ρ²)
 *   categorical   1 if equal, else exp(−1 / 2ρ²)
 *
 * At ρ = 0 both are plain equality. A missing value takes the mean factor. */
#pragma once

#include "cp-options.h"

typedef struct {
  char *name;
  CpKind kind; /* never CP_KIND_AUTO */
  double rho;  /* never NAN */
  gboolean rho_is_automatic;
  guint n_a;
  guint n_b;
  double *a; /* numbers, or category codes 0, 1, … common to both graphs; NAN where missing */
  double *b;
  guint n_categories;
  double mean; /* over all pairs with both values */
} CpFactor;

CpFactor *cp_factor_new(const CpAttributeUse *use, const CpAttribute *a, const CpAttribute *b,
                        GError **error);
void cp_factor_free(CpFactor *factor);

double cp_factor_get(const CpFactor *factor, guint item_a, guint item_b);

/* The factor of two different categories. */
double cp_factor_get_mismatch(const CpFactor *factor);

/* Whether ρ was given as 0: on vertices, a hard rule. */
static inline gboolean
cp_factor_must_be_equal(const CpFactor *factor)
{
  return factor->rho == 0 && !factor->rho_is_automatic;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpFactor, cp_factor_free)
