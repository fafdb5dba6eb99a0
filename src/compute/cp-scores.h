/* Operations that fill a matrix of scores from attributes, and that read one without moving it. */
#pragma once

#include "cp-product.h"
#include "cp-random.h"

/* A mask is a buffer with one bit for each cell of a matrix, padding included, in 16-bit words. */
typedef guint16 CpMaskWord;
#define CP_MASK_BITS 16

static inline gsize
cp_mask_stride(gsize columns)
{
  return (columns + CP_MASK_BITS - 1) / CP_MASK_BITS;
}

/* Logarithms stop here, and this one stands for 0. */
#define CP_LOG_ZERO (-700.0)

/* One attribute: the logarithm of its factor is −(slope · (a − b))², or, if slope is 0, 0 where the
 * values are equal and mismatch elsewhere. It is missing where either value is NAN. */
typedef struct {
  double slope;
  double mismatch;
  double missing;
} CpTerm;

/* The product V of some attributes' factors and of an outside matrix. All numbers are doubles. */
typedef struct {
  guint rows;
  guint columns;
  guint n_terms;
  CpBuffer *terms;
  CpBuffer *a; /* term after term */
  CpBuffer *b;
  CpDense *outside; /* or NULL */
  double outside_scale;
  double outside_missing; /* stands for its NANs */
} CpSimilarity;

typedef enum {
  CP_FILL_VALUES,   /* out ← (V + H) ∘ W */
  CP_FILL_MULTIPLY, /* out ← (V + H) ∘ W ∘ out */
  CP_FILL_PATCH,    /* out ← scale · V in the flagged rows and columns */
} CpFillMode;

typedef struct {
  CpFillMode mode;
  guint first_row; /* the row of V that out starts at */

  double noise; /* H is uniform up to this, and a function of the seed, the row and the column */
  guint64 seed;
  CpLowRank weights; /* W; ones if its rank is 0 */
  CpBuffer *pinned;  /* for each row, a column where V counts as pin_weight, or CP_NONE; or NULL */
  double pin_weight;

  CpBuffer *row_flags; /* bytes */
  CpBuffer *column_flags;
  double scale;
} CpFill;

void cp_scores_fill(CpDense *out, const CpSimilarity *similarity, const CpFill *fill);

/* Sets the cells of a mask to a value. A NULL mask is empty. */
void cp_scores_mask(CpDense *x, const CpBuffer *mask, double value);

/* Fetches each row's cell in the given column, or 0 for CP_NONE. */
void cp_scores_pick(const CpDense *x, const guint *columns, double *values);

/* X w and Xᵀ w, for a matrix of doubles. */
typedef struct {
  CpBuffer *weights; /* they cover the longer side */
  double *rows;
  double *columns;
} CpTotals;

/* The largest cells of a matrix, those of a mask aside. */
typedef struct {
  guint *best;        /* each row's first best column, or CP_NONE */
  double *best_score; /* −INFINITY for none */
  guint
      block; /* needed for a picture and for totals, which are summed in bands of this many rows */
  CpMatrix *picture; /* of X's precision: the largest in each square of a block's side; or NULL */
} CpMaxima;

/* Fills the arrays that the caller provides. The totals, which include masked cells, may be NULL,
 * and so may the arrays of the maxima; together they read X no more often than either. */
void cp_scores_survey(const CpDense *x, const CpBuffer *mask, const CpMaxima *maxima,
                      const CpTotals *totals);

static inline void
cp_scores_find_maxima(const CpDense *x, const CpBuffer *mask, const CpMaxima *maxima)
{
  cp_scores_survey(x, mask, maxima, NULL);
}

/* A seed's halves key the noise's hash for rows and for columns, so exchanging them transposes H.
 */
static inline guint32
cp_noise_key(guint64 seed, gboolean for_columns)
{
  return (guint32)(seed >> (for_columns ? 32 : 0));
}

/* Where a survey's results go; NULL if not wanted. Scores have X's precision. */
typedef struct {
  const CpDense *x;
  const CpBuffer *mask;
  guint block;
  CpBuffer *best;
  CpBuffer *best_score;
  CpDense *picture;
  const CpBuffer *weights;
  CpBuffer *row_totals;
  CpBuffer *column_totals;
} CpSurvey;

struct CpScoresOps {
  void (*fill)(CpDense *out, const CpSimilarity *similarity, const CpFill *fill);
  void (*mask)(CpDense *x, const CpBuffer *mask, double value);
  void (*pick)(const CpDense *x, const CpBuffer *columns, CpBuffer *values);
  void (*survey)(const CpSurvey *job);
};

extern const CpScoresOps cp_cpu_scores_ops;
extern const CpScoresOps cp_opencl_scores_ops;
