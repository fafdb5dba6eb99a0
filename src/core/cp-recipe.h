/* How to make a pair of graphs with a known truth: A from a family, and B by damaging A. */
#pragma once

#include "cp-matching.h"

#include <gio/gio.h>

/* docs/experiments.md lists the same figures. */
#define CP_RECIPE_MAX_VERTICES 1000000
#define CP_RECIPE_MAX_EDGES 5000000

typedef enum {
  CP_FAMILY_ERDOS_RENYI,
  CP_FAMILY_SCALE_FREE,
  CP_FAMILY_REGULAR,
  CP_FAMILY_RANDOM_TREE,
  CP_FAMILY_BINARY_TREE,
  CP_FAMILY_BRANCHED_STAR,
  CP_FAMILY_CIRCULAR_LADDER,
  CP_FAMILY_GRID,
  CP_FAMILY_PATH,
  CP_FAMILY_CYCLE,
  CP_FAMILY_HYPERCUBE,
  CP_FAMILY_GIVEN, /* the recipe's own graph */
  CP_N_FAMILIES,
} CpFamily;

/* The numbers in a recipe. A sweep can vary any of them. */
typedef enum {
  CP_KNOB_VERTICES,
  CP_KNOB_PROBABILITY, /* NAN for ln n / n */
  CP_KNOB_LINKS,
  CP_KNOB_DEGREE,
  CP_KNOB_DEPTH,
  CP_KNOB_BRANCHES,
  CP_KNOB_LENGTH,
  CP_KNOB_RUNGS,
  CP_KNOB_WIDTH,
  CP_KNOB_HEIGHT,
  CP_KNOB_DIMENSION,
  CP_KNOB_EDGE_LOSS, /* the first that concerns B alone */
  CP_KNOB_VERTEX_LOSS,
  CP_KNOB_ATTRIBUTE_NOISE,
  CP_N_KNOBS,
} CpKnob;

/* Titles are yet to be translated. */
typedef struct {
  const char *keyword;
  const char *title;
  guint knobs; /* a bit for each */
} CpFamilyInfo;

typedef struct {
  const char *keyword;
  const char *title;
  gboolean is_whole;
  double least;
  double most;
  double usual;
  double from; /* the usual range of a sweep */
  double to;
} CpKnobInfo;

extern const CpFamilyInfo cp_families[CP_N_FAMILIES];
extern const CpKnobInfo cp_knobs[CP_N_KNOBS];

typedef struct {
  CpFamily family;
  CpGraph *given; /* borrowed */
  double knobs[CP_N_KNOBS];
  gboolean directed;      /* a given graph stays as it is */
  gboolean vertex_values; /* adds a standard normal attribute, which is noisy in B */
  gboolean edge_values;
  gboolean keeps_order;
  guint64 seed;
} CpRecipe;

typedef struct {
  CpGraph *a;
  CpGraph *b;
  GArray *truth; /* of CpVerdict, one for each vertex of B */
  /* The names of the added attributes, which the graphs own, or NULL. */
  const char *vertex_value;
  const char *edge_value;
} CpKnownPair;

CpRecipe cp_recipe_usual(CpFamily family);
gboolean cp_recipe_uses(const CpRecipe *recipe, CpKnob knob);
double cp_recipe_get(const CpRecipe *recipe, CpKnob knob);

/* Of A, without making it; for Erdős–Rényi, the expected number of edges. */
void cp_recipe_count(const CpRecipe *recipe, double *n_vertices, double *n_edges);

/* Quick. Fails with CP_ERROR_OPTIONS or CP_ERROR_LIMIT. */
gboolean cp_recipe_check(const CpRecipe *recipe, GError **error);

/* Checks the recipe, then blocks until the pair is made. */
CpKnownPair *cp_recipe_make(const CpRecipe *recipe, GCancellable *cancellable, GError **error);
void cp_known_pair_free(CpKnownPair *pair);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpKnownPair, cp_known_pair_free)
