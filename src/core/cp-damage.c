#include "cp-damage.h"

#include "cp-compare.h"
#include "cp-graph-edit.h"

/* Its first n_chosen entries are a random choice among n items. */
static guint *
choose(guint n, guint n_chosen, gboolean in_order, CpRandom *random)
{
  guint *items = cp_origins_new(n);

  cp_random_shuffle(random, items, n);
  if (in_order)
    qsort(items, n_chosen, sizeof *items, cp_compare_indices);
  return items;
}

static void
renumber(CpGraph *graph)
{
  for (guint v = 0; v < graph->n_vertices; v++) {
    char id[12];

    g_snprintf(id, sizeof id, "%u", v);
    cp_graph_name_vertex(graph, v, id, graph->labels[v] == graph->ids[v] ? NULL : graph->labels[v]);
  }
}

CpGraph *
cp_graph_damage(const CpGraph *graph, const CpDamage *damage, CpRandom *random, GArray **truth)
{
  guint n = graph->n_vertices - lround(damage->vertex_loss * graph->n_vertices);
  guint n_spared = graph->n_edges - lround(damage->edge_loss * graph->n_edges);
  g_autofree guint *vertex_origin = choose(graph->n_vertices, n, damage->keeps_order, random);
  g_autofree guint *edge_origin = choose(graph->n_edges, n_spared, damage->keeps_order, random);
  g_autoptr(CpMatching) map = cp_matching_new(graph->n_vertices, n);
  g_autofree CpEdge *edges = g_new(CpEdge, (gsize)n_spared + 1);
  guint n_edges = 0;

  for (guint v = 0; v < n; v++)
    cp_matching_pair(map, vertex_origin[v], v);
  for (guint i = 0; i < n_spared; i++) {
    guint source = map->of_a[graph->edges[edge_origin[i]].source];
    guint target = map->of_a[graph->edges[edge_origin[i]].target];
    gboolean flip = !graph->directed && !damage->keeps_order && cp_random_below(random, 2);

    if (source != CP_NONE && target != CP_NONE) {
      edge_origin[n_edges] = edge_origin[i];
      edges[n_edges++] = flip ? (CpEdge){target, source} : (CpEdge){source, target};
    }
  }

  CpGraph *copy = cp_graph_derive(graph, vertex_origin, n, edges, edge_origin, n_edges);
  g_free(copy->name);
  copy->name = g_strdup("copy");
  if (!damage->keeps_order)
    renumber(copy);
  if (truth) {
    *truth = g_array_sized_new(FALSE, FALSE, sizeof(CpVerdict), n);
    for (guint v = 0; v < n; v++)
      g_array_append_vals(*truth, &(CpVerdict){vertex_origin[v], v}, 1);
  }
  return copy;
}

void
cp_attributes_add_normal(GPtrArray *attributes, const char *name, guint length, CpRandom *random)
{
  CpAttribute *attribute = cp_attribute_new_numbers(name, length);

  for (guint i = 0; i < length; i++)
    attribute->numbers[i] = cp_random_normal(random);
  g_ptr_array_add(attributes, attribute);
}
