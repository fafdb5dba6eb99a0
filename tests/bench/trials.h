/* Matches pairs whose truth is known, and keeps score. */
#pragma once

#include "cp-solver.h"
#include "families.h"

typedef struct {
  CpGraph *a;
  CpGraph *b;
  GArray *truth; /* of CpVerdict */
  CpOptions *options;
} Trial;

void trial_clear(Trial *trial);

/* A row of a targets.csv: the pair in the folder of that name, with the options in the given text.
 */
Trial trial_load(const char *folder, const char *name, const char *options);

/* The same pair with the vertices and edges of both graphs in another order. */
Trial trial_shuffle(const Trial *trial, CpRandom *random);

/* Exits with the message if the match fails. */
CpResult *trial_run(const Trial *trial, CpSolver *solver);

/* For each vertex of A: 1 if its pair is true, 0 if the truth says otherwise, −1 if it is silent.
 */
gint8 *trial_mark(const Trial *trial, const CpMatching *matching);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trial, trial_clear)
