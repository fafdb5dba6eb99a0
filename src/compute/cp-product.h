/* Products of a sparse matrix S with dense ones, in float or double, each in the form that suits
 * S's density and shape. */
#pragma once

#include "cp-backend.h"
#include "cp-sparse.h"

typedef enum {
  CP_FORM_EMPTY,
  CP_FORM_DIAGONAL,
  CP_FORM_SPARSE,
  CP_FORM_COMPLEMENT, /* rank one plus sparse: rows are stored as departures from a common value */
  CP_FORM_DENSE,
} CpForm;

/* The dense form interleaves this many rows. */
#define CP_DENSE_ROWS 4

/* S on a back end. */
typedef struct {
  CpForm form;
  guint rows;
  guint columns;
  CpBuffer *start; /* these two as in CpSparse; NULL in the diagonal and dense forms */
  CpBuffer *index;
  CpBuffer *value;
  CpBuffer *common; /* each row's common value in the complement form */
} CpOperator;

/* In the form that the planner picks, or in a given one, which must be able to hold S. */
CpOperator *cp_operator_new(CpBackend *backend, const CpSparse *s, CpPrecision precision);
CpOperator *cp_operator_new_in_form(CpBackend *backend, const CpSparse *s, CpPrecision precision,
                                    CpForm form);
void cp_operator_free(CpOperator *s);

typedef enum {
  CP_REPLACE,
  CP_ACCUMULATE,
} CpUpdate;

/* out ← [out +] scale · S X. Only on the host may out be x. */
void cp_product_left(CpDense *out, CpUpdate update, double scale, const CpOperator *s,
                     const CpDense *x);
/* out ← [out +] scale · X Sᵀ. On any back end out may be x. */
void cp_product_right(CpDense *out, CpUpdate update, double scale, const CpDense *x,
                      const CpOperator *s);

/* out ← [out +] scale · L X Rᵀ, which on a device is quicker than the two above; out may be x.
 * On the host, work has the shape of L X and may be x or out; on a device, that of (L X)ᵀ. */
void cp_product_both(CpDense *out, CpUpdate update, double scale, const CpOperator *left,
                     const CpDense *x, const CpOperator *right, CpDense *work);

/* out ← [out +] A Bᵀ for two sparse matrices. */
void cp_product_sparse(CpDense *out, CpUpdate update, const CpSparse *a, const CpSparse *b);

#define CP_MOST_RANK 2

/* The matrix Σ_r p_r q_rᵀ, its vectors laid end to end. A NULL p or q stands for ones. */
typedef struct {
  guint rank;
  CpBuffer *p;
  CpBuffer *q;
} CpLowRank;

/* out ← [out +] scale · W ∘ X, cell by cell; out may be x. A NULL x stands for ones. */
void cp_product_cells(CpDense *out, CpUpdate update, double scale, const CpLowRank *w,
                      const CpDense *x);

/* out ← [out +] scale · S X, where either dense matrix may be stored as its transpose. */
typedef struct {
  CpDense *out;
  gboolean out_transposed;
  CpUpdate update;
  double scale;
  const CpOperator *s;
  const CpDense *x;
  gboolean x_transposed; /* only together with out_transposed */
} CpMultiplication;

struct CpProductOps {
  void (*multiply)(const CpMultiplication *job);
  void (*multiply_sparse)(CpDense *out, const CpOperator *a, const CpOperator *b); /* out += A B */
  void (*multiply_cells)(CpDense *out, CpUpdate update, double scale, const CpLowRank *w,
                         const CpDense *x);
};

extern const CpProductOps cp_cpu_product_ops;
extern const CpProductOps cp_opencl_product_ops;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpOperator, cp_operator_free)
