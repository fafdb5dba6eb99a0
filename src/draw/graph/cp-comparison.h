/* A pair of graphs made ready for painting: the one source of the window's views and of figures.
 * Read-only and reference-counted. */
#pragma once

#include "cp-channel.h"
#include "cp-graph-painter.h"
#include "cp-order.h"

typedef enum {
  CP_VIEW_SIDE_BY_SIDE,
  CP_VIEW_FOCUS, /* only the selected pair's neighbourhoods; side by side until there is one */
  CP_VIEW_OVERLAY,
  CP_VIEW_DIFFERENCES,
} CpViewKind;

/* What a person chooses. */
typedef struct {
  CpViewKind kind;
  double alignment; /* of the smaller graph with the larger: 0 is its own drawing, 1 the other's */
  gboolean linked;  /* the two drawings pan and zoom as one */
  CpChannel color;
  CpChannel size;
  double min_weight;
} CpLook;

/* What there is to show. Any pointer may be NULL. */
typedef struct {
  CpGraph *graphs[CP_N_SIDES];
  CpLayout *layouts[CP_N_SIDES]; /* each graph's own */
  CpFrame *frame;
  GArray *truth; /* of CpVerdict */
  GArray *verdicts;
  GArray *moved; /* of guint: the vertices of A that the result gave a new partner */
  guint selected[CP_N_SIDES];
  CpLook look;
} CpSubject;

typedef struct {
  CpSubject subject; /* with references of its own, and the kind of view that it allows */
  CpFrame *frame;    /* the matching that is drawn, or NULL */
  CpSide guide;      /* see cp_frame_get_guide() */
  CpLayout *layouts[CP_N_SIDES];
  CpStyling *stylings[CP_N_SIDES];
  CpScale color;
  CpScale size;
  guint n_marked[CP_N_MARKS]; /* pairs, or lone vertices, with each CpMark */
  CpOrder *order;             /* for the differences; else NULL */
} CpComparison;

/* The subject's arrays must not change afterwards. */
CpComparison *cp_comparison_new(const CpSubject *subject);
CpComparison *cp_comparison_ref(CpComparison *comparison);
void cp_comparison_unref(CpComparison *comparison);

/* In an overlay, the scene holds the other side too. */
CpGraphScene *cp_comparison_dup_scene(const CpComparison *comparison, CpSide side,
                                      const CpPalette *palette, CpFont font);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpComparison, cp_comparison_unref)
