#pragma once

#include "cp-evidence.h"
#include "cp-recorder.h"
#include "cp-result.h"

/* What a small pair's own way of matching found; see batch/cp-small.h. */
typedef struct {
  CpMatching *gasm;
  CpMatching *final;
  double gasm_objective; /* these two are set only by refinement */
  double objective;
} CpSmallAnswer;

/* One attempt at a match on one back end: what its phases share. */
typedef struct {
  const CpProblem *problem;
  CpBackend *backend;
  CpSimilarity *similarity; /* V */
  CpBuffer *forbidden;      /* a mask, or NULL */
  CpRecorder *recorder;
  CpProbe *probe;           /* NULL unless a cell is being explained */
  CpResult *result;         /* being filled in */
  const CpResult *previous; /* to start from, or NULL */
  CpMatching *resumed;      /* its answer, made to obey the hard rules */
  CpSmallAnswer small;      /* with no matchings unless the pair is small */
  double clock;
} CpRun;

/* Iterates GASM and notes how in the result. Forbidden cells of the scores hold −INFINITY. */
CpDense *cp_run_gasm(CpRun *run, GError **error);

/* The best assignment of a matrix, by the solver that the options name. */
CpMatching *cp_run_assign(CpRun *run, const CpDense *scores, GError **error);

/* Takes a matching of vertices and measures it; leaves the objective at 0. */
CpOutcome cp_outcome_new(const CpProblem *problem, CpMatching *vertices);

/* Pairs the edges, given the scores of the vertices (float or double), which it alters. Sets the
 * result's pairs, and returns the scores of the edges. */
CpDense *cp_run_pair_edges(CpRun *run, CpDense *vertex_scores, GError **error);

/* With everything known before the run, and neutral values for the rest. */
CpResult *cp_result_new(const CpProblem *problem);
