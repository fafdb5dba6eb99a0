/* Listens inside a run for the step that a question is about, answers it and stops the run. The
 * phases call it only if the run has one. */
#pragma once

#include "cp-explanation.h"
#include "cp-run.h"
#include "refine/cp-model.h"

struct CpProbe {
  CpQuestion question; /* with CP_ASK_EDGES, a row of CP_NONE asks for the whole half-step */
  GCancellable *stop;
  gboolean answered;
  CpExplanation *explanation;
  CpHalfStep *half_step;

  double log_unit; /* GASM: log₂ of the paper's score for a 1 in the snapshot before */
  float *support;  /* refinement: the question's row of L */
  double earlier;  /* and its cell of P, both before the round */
};

/* Gets each iteration's X, which is 2^exponent times the paper's. */
void cp_probe_gasm(CpRun *run, const CpDense *x, guint iteration, int exponent, gboolean is_last);

/* A round of cp-anneal.h, whose rows are the vertices of the model's smaller side. */
typedef struct {
  const CpModel *model;
  double beta;
  double prior_weight;
  double damping;
  const CpDense *p;
  const CpDense *support;
  const CpDense *prior;
  const CpBuffer *row_scales;
  const float *offsets;
  const float *scales;
} CpRound;

/* Before and after the round that makes the next snapshot turns L into P. */
void cp_probe_before_round(CpRun *run, const CpRound *round);
void cp_probe_after_round(CpRun *run, const CpRound *round);

/* Starts the probe's explanation afresh, on the problem's graphs. */
CpExplanation *cp_probe_begin(CpProbe *probe, const CpProblem *problem, CpSumKind kind);
void cp_probe_finish(CpProbe *probe);

/* Terms come before adjustments. */
void cp_explanation_add_term(CpExplanation *explanation, CpSummand term);
void cp_explanation_add_adjustment(CpExplanation *explanation, CpAdjustmentKind kind,
                                   CpOperation operation, double operand);

#define CP_NO_EDGES ((CpEdge){CP_NONE, CP_NONE})
