/* The passes over a soft assignment that refinement needs besides products. Matrices are of floats,
 * and arrays are on the host. */
#pragma once

#include "cp-backend.h"

/* One item's value of one attribute, ready to compare. */
typedef struct {
  int code; /* equal for equal values; negative if missing */
  float z;
  float lift;
  float equal;
} CpTrait;

static inline float
cp_trait_compare(CpTrait a, CpTrait b, float sharpness, float least)
{
  float gap = a.z - b.z;
  float unequal = a.lift + b.lift - sharpness * gap * gap;

  return (a.code | b.code) < 0 ? 0 : a.code == b.code ? a.equal : MAX(unequal, least);
}

/* The logarithm that stands for an outside similarity of zero. */
#define CP_LEAST_OUTSIDE (-30.0F)

/* What is known of each pair of vertices before the edges are heard. */
typedef struct {
  guint n_clues;
  CpBuffer *shapes;       /* each clue's sharpness and least value */
  CpBuffer *a;            /* each clue's CpTrait for every row */
  CpBuffer *b;            /* each clue's codes, z and lifts: three arrays as long as the stride */
  const CpDense *outside; /* doubles, or NULL */
  float outside_scale;
  float noise;
  guint32 seed;
} CpPrior;

/* out ← Σ cp_trait_compare() + log(scale · outside) + noise · uniform */
void cp_soft_fill_prior(CpDense *out, const CpPrior *prior);

/* x ← log(1 + x), within 2e-5, and never below CP_LEAST_SUPPORT's. */
#define CP_LEAST_SUPPORT 0.02F
void cp_soft_take_logs(CpDense *x);

/* x ← exp(weight · x + prior_weight · prior + offset(column) − the row's largest such sum). Cells
 * stay above e^CP_LEAST_EXPONENT, but are 0 where the prior is −INFINITY. */
#define CP_LEAST_EXPONENT (-40.0F)
void cp_soft_exponentiate(CpDense *x, float weight, const CpDense *prior, float prior_weight,
                          const float *offsets);

/* Half a Sinkhorn sweep, and the sums for the other half. With r(i) = 1 / Σ_j x(i, j) scale(j),
 * kept in a buffer, total(j) ← Σ_i r(i) x(i, j). */
void cp_soft_balance(const CpDense *x, const float *scales, CpBuffer *r, float *totals);

/* p ← (1 − share) · p + share · r(i) x(i, j) scale(j) */
void cp_soft_blend(CpDense *p, float share, const CpDense *x, const CpBuffer *r,
                   const float *scales);

/* For each row and lane, the largest positive cell whose column modulo CP_SOFT_LANES is that lane;
 * or CP_NONE and 0. */
#define CP_SOFT_LANES 32
void cp_soft_find_peaks(const CpDense *x, guint *columns, float *values);

struct CpSoftOps {
  void (*fill_prior)(CpDense *out, const CpPrior *prior);
  void (*take_logs)(CpDense *x);
  void (*exponentiate)(CpDense *x, float weight, const CpDense *prior, float prior_weight,
                       const CpBuffer *offsets);
  /* Totals are made for each of several bands of rows, so that their order of summing is fixed, and
   * are then added up into the first. */
  void (*balance)(const CpDense *x, const CpBuffer *scales, CpBuffer *r, guint n_bands,
                  CpBuffer *totals);
  void (*blend)(CpDense *p, float share, const CpDense *x, const CpBuffer *r,
                const CpBuffer *scales);
  void (*find_peaks)(const CpDense *x, CpBuffer *columns, CpBuffer *values);
};

extern const CpSoftOps cp_cpu_soft_ops;
extern const CpSoftOps cp_opencl_soft_ops;
