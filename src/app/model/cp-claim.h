/* The quantities that a lesson's captions quote, and its claims about them. docs/teaching.md lists
 * them. */
#pragma once

#include "cp-frame.h"

/* One step of a run, to be measured. With no frame, text is only checked, and every value is NAN.
 */
typedef struct {
  const CpGraph *graphs[CP_N_SIDES];
  const CpFrame *frame;
  const CpResult *result; /* of the whole run */
  const GArray *truth;    /* of CpVerdict, or NULL */
} CpScene;

/* Replaces each {quantity} with its value. */
char *cp_scene_fill_caption(const CpScene *scene, const char *caption, GError **error);

/* A claim compares two numbers or quantities. Returns whether it could be read. */
gboolean cp_scene_check_claim(const CpScene *scene, const char *claim, gboolean *holds,
                              GError **error);

/* The vertex with an id; CP_NONE, with an error, if there is none. */
guint cp_find_named_vertex(const CpGraph *graph, const char *id, GError **error);
