/* Everything that decides a match, besides the two graphs. */
#pragma once

#include "cp-assignment.h"
#include "cp-device.h"

typedef enum {
  CP_METHOD_REFINED,
  CP_METHOD_GASM,
} CpMethod;

typedef enum {
  CP_CONVERGENCE_ADAPTIVE,
  CP_CONVERGENCE_DIAMETER,
} CpConvergence;

typedef enum {
  CP_KIND_AUTO, /* measurable for numbers, categorical for the rest */
  CP_KIND_MEASURABLE,
  CP_KIND_CATEGORICAL,
} CpKind;

typedef struct {
  char *name;
  CpKind kind;
  double rho; /* NAN for automatic; 0 on a vertex attribute means "must be equal" */
} CpAttributeUse;

typedef struct {
  CpMethod method;
  int device; /* see cp-device.h */
  CpLapSolver lap;
  gboolean on_edges; /* pair edges rather than vertices */

  gboolean use_structure;
  gboolean use_attributes;   /* with none named below, the usual ones are used */
  GArray *vertex_attributes; /* of CpAttributeUse */
  GArray *edge_attributes;
  CpMatrix *vertex_matrix; /* outside similarities, none negative, NAN if unknown; or NULL */
  CpMatrix *edge_matrix;
  GArray *verdicts; /* of CpVerdict: hard rules on vertices */

  CpConvergence convergence;
  guint patience;
  guint max_iterations; /* 0 for no limit */
  guint iterations;     /* exactly this many, the first being the start; 0 follows convergence */
  double noise;
  guint64 seed;
  gboolean complement; /* allowed for dense graphs */

  gboolean keep_scores; /* bring the final matrix back in the result */
} CpOptions;

/* With the defaults. It owns its arrays and a reference to each matrix. */
CpOptions *cp_options_new(void);
CpOptions *cp_options_copy(const CpOptions *options);
void cp_options_free(CpOptions *options);

/* An empty array of CpAttributeUse that owns the names. */
GArray *cp_attribute_uses_new(void);

/* Appends to an array of CpAttributeUse, copying the name. */
void cp_attribute_use_append(GArray *uses, const char *name, CpKind kind, double rho);

/* Drops what depends on the graphs: attributes, matrices and verdicts. */
void cp_options_forget_graphs(CpOptions *options);

/* Names the usual attributes that both graphs have: weight and bond on edges, and element, which
 * must be equal, on vertices. */
void cp_options_add_usual_attributes(CpOptions *options, const CpGraph *a, const CpGraph *b);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpOptions, cp_options_free)
