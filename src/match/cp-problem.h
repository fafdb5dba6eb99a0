/* Two graphs with their options checked and resolved: what every phase of a match reads. */
#pragma once

#include "cp-factor.h"

typedef struct {
  CpGraph *a; /* borrowed, as are b and options */
  CpGraph *b;
  const CpOptions *options;
  GPtrArray *vertex_factors; /* of CpFactor */
  GPtrArray *edge_factors;

  /* The hard rules, besides vertex factors whose ρ was given as 0. */
  CpMatching *pins;
  guint8 *alone_a; /* ruled to have no partner */
  guint8 *alone_b;
  GArray *forbidden; /* of CpEdge: source in A, target in B; sorted */
} CpProblem;

CpProblem *cp_problem_new(CpGraph *a, CpGraph *b, const CpOptions *options, GError **error);
void cp_problem_free(CpProblem *problem);

/* Whether every hard rule lets u of A pair with v of B. */
gboolean cp_problem_allows(const CpProblem *problem, guint u, guint v);

/* GASM's noise for B against A is the transpose of that for A against B. */
guint64 cp_problem_get_noise_seed(const CpProblem *problem);

/* Whether any hard rule is in force. */
gboolean cp_problem_has_rules(const CpProblem *problem);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpProblem, cp_problem_free)
