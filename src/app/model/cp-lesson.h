/* A lesson: captions at moments of one or more runs. docs/teaching.md describes its file. */
#pragma once

#include "cp-claim.h"

#define CP_LESSON_SUFFIX ".lesson"

/* What one run needs. Steps that ask for the same share it. */
typedef struct {
  CpGraph *graphs[CP_N_SIDES];
  CpOptions *options;
  GArray *truth; /* of CpVerdict, or NULL */
} CpSetup;

typedef struct {
  enum {
    CP_AT_GASM,
    CP_AT_EDGES,
    CP_AT_REFINEMENT,
    CP_AT_RESULT
  } kind;
  guint iteration; /* 0 to go by the share */
  double share;    /* of the phase */
} CpMoment;

typedef struct {
  const CpSetup *setup;
  CpMoment moment;
  char *caption;
  GStrv claims;

  /* How it is shown. */
  guint selected[CP_N_SIDES];    /* vertices, or CP_NONE */
  guint second_ends[CP_N_SIDES]; /* at a half-step, where the edges from those lead */
  gboolean explain;
  gboolean half_steps;
  gboolean aligned;
  gboolean by_match;
  guint scale; /* 0 for automatic, else a CpHeatMode + 1 */
} CpLessonStep;

typedef struct {
  char *title;
  GPtrArray *setups;
  GPtrArray *steps; /* of CpLessonStep; never empty */
} CpLesson;

/* The names of the built-in lessons, in teaching order; ends with NULL. */
extern const char *const cp_lesson_names[];

/* Blocks; for any thread. A built-in lesson is read by its name. */
CpLesson *cp_lesson_read(const char *path, gboolean built_in, GCancellable *cancellable,
                         GError **error);
void cp_lesson_free(CpLesson *lesson);

/* A built-in lesson's title and summary, without reading its graphs. */
void cp_lesson_describe(const char *name, char **title, char **summary);

/* Where a moment is on the timeline of an ended run; a half-step is after that step. FALSE, with
 * the nearest place, if the run has no such moment. */
gboolean cp_moment_locate(const CpMoment *moment, const GPtrArray *snapshots, guint *position);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpLesson, cp_lesson_free)
