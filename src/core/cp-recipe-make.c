#include "cp-damage.h"
#include "cp-families.h"
#include "cp-graph-edit.h"
#include "cp-recipe.h"

#include <glib/gi18n-lib.h>

#define VALUE_NAME "value"

static CpGraph *
make_original(const CpRecipe *recipe, CpRandom *random, GCancellable *cancellable)
{
  gboolean directed = recipe->directed;
  guint whole[CP_N_KNOBS];

  for (CpKnob knob = 0; knob < CP_N_KNOBS; knob++)
    whole[knob] = cp_recipe_uses(recipe, knob) ? (guint)cp_recipe_get(recipe, knob) : 0;

  guint n = whole[CP_KNOB_VERTICES];
  switch (recipe->family) {
  case CP_FAMILY_ERDOS_RENYI:
    return cp_family_random(n, cp_recipe_get(recipe, CP_KNOB_PROBABILITY), directed, random);
  case CP_FAMILY_SCALE_FREE:
    return cp_family_scale_free(n, whole[CP_KNOB_LINKS], directed, random);
  case CP_FAMILY_REGULAR:
    return cp_family_regular(n, whole[CP_KNOB_DEGREE], directed, random, cancellable);
  case CP_FAMILY_RANDOM_TREE:
    return cp_family_random_tree(n, directed, random);
  case CP_FAMILY_BINARY_TREE:
    return cp_family_binary_tree(whole[CP_KNOB_DEPTH], directed);
  case CP_FAMILY_BRANCHED_STAR:
    return cp_family_branched_star(whole[CP_KNOB_BRANCHES], whole[CP_KNOB_LENGTH], directed);
  case CP_FAMILY_CIRCULAR_LADDER:
    return cp_family_circular_ladder(whole[CP_KNOB_RUNGS], directed);
  case CP_FAMILY_GRID:
    return cp_family_grid(whole[CP_KNOB_WIDTH], whole[CP_KNOB_HEIGHT], directed);
  case CP_FAMILY_PATH:
    return cp_family_path(n, directed);
  case CP_FAMILY_CYCLE:
    return cp_family_cycle(n, directed);
  case CP_FAMILY_HYPERCUBE:
    return cp_family_hypercube(whole[CP_KNOB_DIMENSION], directed);
  default:
    return cp_graph_copy(recipe->given);
  }
}

/* Returns the new attribute's name: "value", or "value2" and so on if that is taken. */
static const char *
add_values(GPtrArray *attributes, guint length, CpRandom *random)
{
  char name[sizeof VALUE_NAME + 10] = VALUE_NAME;

  for (guint suffix = 2; cp_attribute_find(attributes, name); suffix++)
    g_snprintf(name, sizeof name, VALUE_NAME "%u", suffix);
  cp_attributes_add_normal(attributes, name, length, random);
  return cp_attribute_find(attributes, name)->name;
}

static void
blur(const GPtrArray *attributes, const char *name, double deviation, CpRandom *random)
{
  const CpAttribute *attribute = name ? cp_attribute_find(attributes, name) : NULL;

  for (guint i = 0; attribute && i < attribute->length; i++)
    attribute->numbers[i] += deviation * cp_random_normal(random);
}

static void
rename_graph(CpGraph *graph, char *name)
{
  g_free(graph->name);
  graph->name = name;
}

CpKnownPair *
cp_recipe_make(const CpRecipe *recipe, GCancellable *cancellable, GError **error)
{
  if (!cp_recipe_check(recipe, error))
    return NULL;

  CpRandom random = {recipe->seed};
  g_autoptr(CpGraph) a = make_original(recipe, &random, cancellable);
  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return NULL;

  CpKnownPair *pair = g_new0(CpKnownPair, 1);
  CpDamage damage = {
      .vertex_loss = MIN(recipe->knobs[CP_KNOB_VERTEX_LOSS], 1 - 1.0 / a->n_vertices),
      .edge_loss = recipe->knobs[CP_KNOB_EDGE_LOSS],
      .keeps_order = recipe->keeps_order,
  };
  double noise = recipe->knobs[CP_KNOB_ATTRIBUTE_NOISE];

  if (recipe->family != CP_FAMILY_GIVEN)
    rename_graph(a, g_strdup(_(cp_families[recipe->family].title)));
  if (recipe->vertex_values)
    pair->vertex_value = add_values(a->vertex_attributes, a->n_vertices, &random);
  if (recipe->edge_values)
    pair->edge_value = add_values(a->edge_attributes, a->n_edges, &random);
  pair->b = cp_graph_damage(a, &damage, &random, &pair->truth);
  blur(pair->b->vertex_attributes, pair->vertex_value, noise, &random);
  blur(pair->b->edge_attributes, pair->edge_value, noise, &random);
  rename_graph(pair->b, g_strdup_printf(_("%s (copy)"), a->name));
  pair->a = g_steal_pointer(&a);
  return pair;
}

void
cp_known_pair_free(CpKnownPair *pair)
{
  cp_graph_unref(pair->a);
  cp_graph_unref(pair->b);
  g_array_unref(pair->truth);
  g_free(pair);
}
