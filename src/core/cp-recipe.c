/* The families, their knobs, and which recipes can be made. */
#include "cp-recipe.h"

#include "cp-error.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define BIT(knob) (1U << CP_KNOB_##knob)
#define MANY CP_RECIPE_MAX_VERTICES

const CpFamilyInfo cp_families[CP_N_FAMILIES] = {
    {"erdos-renyi", N_("Erdős–Rényi"), BIT(VERTICES) | BIT(PROBABILITY)},
    {"scale-free", N_("Scale-free"), BIT(VERTICES) | BIT(LINKS)},
    {"regular", N_("Random regular"), BIT(VERTICES) | BIT(DEGREE)},
    {"random-tree", N_("Random tree"), BIT(VERTICES)},
    {"binary-tree", N_("Binary tree"), BIT(DEPTH)},
    {"branched-star", N_("Branched star"), BIT(BRANCHES) | BIT(LENGTH)},
    {"circular-ladder", N_("Circular ladder"), BIT(RUNGS)},
    {"grid", N_("Grid"), BIT(WIDTH) | BIT(HEIGHT)},
    {"path", N_("Path"), BIT(VERTICES)},
    {"cycle", N_("Cycle"), BIT(VERTICES)},
    {"hypercube", N_("Hypercube"), BIT(DIMENSION)},
    {NULL, N_("The open graph A"), 0},
};

const CpKnobInfo cp_knobs[CP_N_KNOBS] = {
    {"vertices", N_("Vertices"), TRUE, 1, MANY, 60, 20, 200},
    {"probability", N_("Edge probability"), FALSE, 0, 1, NAN, 0, 1},
    {"links", N_("Edges per new vertex"), TRUE, 1, MANY, 2, 1, 6},
    {"degree", N_("Degree"), TRUE, 1, MANY, 4, 2, 12},
    {"depth", N_("Depth"), TRUE, 0, 18, 4, 2, 8},
    {"branches", N_("Branches"), TRUE, 1, MANY, 3, 2, 10},
    {"length", N_("Branch length"), TRUE, 1, MANY, 5, 1, 10},
    {"rungs", N_("Rungs"), TRUE, 3, MANY, 10, 3, 23},
    {"width", N_("Width"), TRUE, 1, MANY, 8, 2, 12},
    {"height", N_("Height"), TRUE, 1, MANY, 6, 2, 12},
    {"dimension", N_("Dimension"), TRUE, 1, 19, 4, 2, 7},
    {"remove-edges", N_("Share of edges removed"), FALSE, 0, 1, 0, 0, 0.5},
    {"remove-vertices", N_("Share of vertices removed"), FALSE, 0, 1, 0, 0, 0.5},
    {"value-noise", N_("Noise on the values"), FALSE, 0, 1000, 0, 0, 2},
};

CpRecipe
cp_recipe_usual(CpFamily family)
{
  CpRecipe recipe = {.family = family, .seed = 1};

  for (CpKnob knob = 0; knob < CP_N_KNOBS; knob++)
    recipe.knobs[knob] = cp_knobs[knob].usual;
  return recipe;
}

gboolean
cp_recipe_uses(const CpRecipe *recipe, CpKnob knob)
{
  if (knob == CP_KNOB_ATTRIBUTE_NOISE)
    return recipe->vertex_values || recipe->edge_values;
  return knob >= CP_KNOB_EDGE_LOSS || (cp_families[recipe->family].knobs >> knob & 1);
}

double
cp_recipe_get(const CpRecipe *recipe, CpKnob knob)
{
  double n = recipe->knobs[CP_KNOB_VERTICES];

  return knob == CP_KNOB_PROBABILITY && isnan(recipe->knobs[knob]) ? log(n) / n
                                                                   : recipe->knobs[knob];
}

static double
count_vertices(const CpRecipe *recipe)
{
  const double *knobs = recipe->knobs;

  switch (recipe->family) {
  case CP_FAMILY_BINARY_TREE:
    return exp2(knobs[CP_KNOB_DEPTH] + 1) - 1;
  case CP_FAMILY_BRANCHED_STAR:
    return knobs[CP_KNOB_BRANCHES] * knobs[CP_KNOB_LENGTH] + 1;
  case CP_FAMILY_CIRCULAR_LADDER:
    return 2 * knobs[CP_KNOB_RUNGS];
  case CP_FAMILY_GRID:
    return knobs[CP_KNOB_WIDTH] * knobs[CP_KNOB_HEIGHT];
  case CP_FAMILY_HYPERCUBE:
    return exp2(knobs[CP_KNOB_DIMENSION]);
  case CP_FAMILY_GIVEN:
    return recipe->given->n_vertices;
  default:
    return knobs[CP_KNOB_VERTICES];
  }
}

static double
count_edges(const CpRecipe *recipe, double n)
{
  const double *knobs = recipe->knobs;
  double links = MIN(knobs[CP_KNOB_LINKS], n);

  switch (recipe->family) {
  case CP_FAMILY_ERDOS_RENYI:
    return cp_recipe_get(recipe, CP_KNOB_PROBABILITY) * n * (n - 1) / (recipe->directed ? 1 : 2);
  case CP_FAMILY_SCALE_FREE:
    return links * n - links * (links + 1) / 2;
  case CP_FAMILY_REGULAR:
    return n * knobs[CP_KNOB_DEGREE] / 2;
  case CP_FAMILY_CIRCULAR_LADDER:
    return 3 * knobs[CP_KNOB_RUNGS];
  case CP_FAMILY_GRID:
    return 2 * n - knobs[CP_KNOB_WIDTH] - knobs[CP_KNOB_HEIGHT];
  case CP_FAMILY_CYCLE:
    return n;
  case CP_FAMILY_HYPERCUBE:
    return n * knobs[CP_KNOB_DIMENSION] / 2;
  case CP_FAMILY_GIVEN:
    return recipe->given->n_edges;
  default: /* the trees */
    return n - 1;
  }
}

void
cp_recipe_count(const CpRecipe *recipe, double *n_vertices, double *n_edges)
{
  *n_vertices = count_vertices(recipe);
  *n_edges = count_edges(recipe, *n_vertices);
}

static gboolean
check_knob(const CpKnobInfo *knob, double value, GError **error)
{
  if (value >= knob->least && value <= knob->most && (!knob->is_whole || value == floor(value)))
    return TRUE;
  g_set_error(error, CP_ERROR, CP_ERROR_OPTIONS,
              knob->is_whole ? _("%s: a whole number from %.15g to %.15g is needed, not %.15g")
                             : _("%s: a number from %.15g to %.15g is needed, not %.15g"),
              _(knob->title), knob->least, knob->most, value);
  return FALSE;
}

static const char *
find_impossibility(const CpRecipe *recipe, double n, double n_edges)
{
  if (n == 0)
    return _("The graph has no vertices");
  if (recipe->family == CP_FAMILY_CYCLE && n < 3)
    return _("A cycle needs at least 3 vertices");
  if (recipe->family == CP_FAMILY_REGULAR && recipe->knobs[CP_KNOB_DEGREE] >= n)
    return _("A regular graph needs more vertices than its degree");
  if (recipe->family == CP_FAMILY_REGULAR && n_edges != floor(n_edges))
    return _("A regular graph of odd degree needs an even number of vertices");
  return NULL;
}

gboolean
cp_recipe_check(const CpRecipe *recipe, GError **error)
{
  double n_vertices;
  double n_edges;

  for (CpKnob knob = 0; knob < CP_N_KNOBS; knob++)
    if (cp_recipe_uses(recipe, knob) &&
        !check_knob(&cp_knobs[knob], cp_recipe_get(recipe, knob), error))
      return FALSE;
  cp_recipe_count(recipe, &n_vertices, &n_edges);

  const char *impossibility = find_impossibility(recipe, n_vertices, n_edges);
  if (impossibility) {
    g_set_error_literal(error, CP_ERROR, CP_ERROR_OPTIONS, impossibility);
    return FALSE;
  }
  if (recipe->family != CP_FAMILY_GIVEN &&
      (n_vertices > CP_RECIPE_MAX_VERTICES || n_edges > CP_RECIPE_MAX_EDGES)) {
    g_set_error(error, CP_ERROR, CP_ERROR_LIMIT,
                _("That makes %.0f vertices and %.0f edges; the limits are %d and %d"), n_vertices,
                n_edges, CP_RECIPE_MAX_VERTICES, CP_RECIPE_MAX_EDGES);
    return FALSE;
  }
  return TRUE;
}
