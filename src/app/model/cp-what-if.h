/* Changes to a session's two graphs and its options. Each is a step of the history, after which the
 * graphs are matched again. Nothing in a drawing moves. */
#pragma once

#include "cp-session.h"

/* A vertex or an edge. */
typedef struct {
  CpSide side;
  gboolean is_edge;
  guint index;
} CpItem;

typedef struct {
  const char *name;
  const char *text; /* empty for no value */
} CpItemValue;

/* New work on two empty graphs; see cp_session_set_pair(). */
void cp_what_if_start_drawing(CpSession *session, gboolean directed);

/* At a point of the side's own layout. A's new vertices are numbered, and B's lettered. */
void cp_what_if_add_vertex(CpSession *session, CpSide side, CpPoint at);

/* Does nothing if the edge is there. */
void cp_what_if_add_edge(CpSession *session, CpSide side, guint source, guint target);
/* A vertex by its id or else its label or, with a target, the edge between two. The index is
 * CP_NONE if there is none. */
CpItem cp_what_if_find(CpSession *session, CpSide side, const char *source, const char *target);
/* Adds such an item, which must be missing. New vertices go where there is most room. */
void cp_what_if_add_named(CpSession *session, CpSide side, const char *source, const char *target);
void cp_what_if_delete(CpSession *session, CpItem item);

/* Makes the attributes that the graph lacks, and matches on those that both graphs then have.
 * Fails, changing nothing, on text for an attribute of numbers. */
gboolean cp_what_if_set_values(CpSession *session, CpItem item, const CpItemValue *values,
                               guint n_values, GError **error);

/* Replaces B by a shuffled copy of A, and keeps the truth. */
void cp_what_if_copy_a_to_b(CpSession *session);

/* With joins_last, this is part of the step before, as in the course of a drag. */
void cp_what_if_tune(CpSession *session, const CpOptions *options, gboolean joins_last);

/* The side's graph, with its layout as its positions. */
CpGraph *cp_what_if_dup_drawn(CpSession *session, CpSide side);
