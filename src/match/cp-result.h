/* A finished match. Read-only and reference-counted. */
#pragma once

#include "cp-options.h"

#define CP_N_ALTERNATIVES 5

/* Why GASM stopped. */
typedef enum {
  CP_STATUS_CONVERGED,
  CP_STATUS_DIAMETER,
  CP_STATUS_LIMIT,
} CpStatus;

typedef struct {
  guint b; /* CP_NONE past the last one */
  float probability;
  /* What a swap to it would change: the objective, and the number of conserved edges. */
  float gain;
  int edges;
} CpAlternative;

/* One matching of vertices and its measures. */
typedef struct {
  CpMatching *vertices;
  guint edges_conserved;
  double structural_quality;
  double objective; /* what refinement maximises; both outcomes of a result are on one scale */
} CpOutcome;

typedef struct {
  CpGraph *a;
  CpGraph *b;
  CpMethod method;
  CpOutcome gasm;  /* what GASM alone reached */
  CpOutcome final; /* the answer; with CP_METHOD_GASM, a copy of the above */

  /* The pairs asked for: of edges when on_edges is set, else the same as final.vertices. */
  gboolean on_edges;
  CpMatching *pairs;
  double *confidence; /* for each item of A, the chance that its pair is right; 0 if it has none */
  double *score;      /* its cell of the final matrix */
  CpMatrix *scores;   /* the final matrix, largest value 1, forbidden cells 0; see keep_scores */

  /* CP_N_ALTERNATIVES other partners for each vertex of A, the likeliest first. */
  CpAlternative *alternatives;
  /* Each vertex's lowest-numbered equal under the symmetries of its graph. */
  guint *orbit_a;
  guint *orbit_b;
  gboolean isomorphic;  /* the answer conserves every vertex, edge and attribute used */
  gboolean by_symmetry; /* its probabilities are even odds over equal partners, not samples */
  gboolean unrelated;   /* it is no better than unrelated graphs would give */

  guint iterations; /* of GASM */
  guint refinement_rounds;
  CpStatus status;
  gboolean used_complement;
  GArray *vertex_attributes; /* of CpAttributeUse, with the kind and rho that were used */
  GArray *edge_attributes;
  char *device;
  GPtrArray *notes; /* sentences for the user, such as why the CPU took over */

  struct {
    double device; /* starting it and building the kernels */
    double gasm;
    double assignment;
    double refinement;
    double confidence;
  } seconds;
} CpResult;

CpResult *cp_result_ref(CpResult *result);
void cp_result_unref(CpResult *result);

/* "converged", "diameter" or "limit". */
const char *cp_status_to_keyword(CpStatus status);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpResult, cp_result_unref)
