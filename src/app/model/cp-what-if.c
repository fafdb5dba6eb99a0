#include "cp-what-if.h"

#include "cp-damage.h"
#include "cp-error.h"
#include "cp-graph-edit.h"
#include "cp-number.h"
#include "cp-session-private.h"

#include <glib/gi18n.h>

#define N_LETTERS 26

/* A vertex without a place takes one of so many on a sunflower spiral. */
#define N_SPOTS 89
#define SPOT_TURN 0.381966

static CpLayout *
own_layout(CpSession *session, CpSide side)
{
  return cp_input_get_layout(cp_session_get_input(session, side));
}

/* A side's points, with room for two more. */
static CpPoint *
dup_points(CpSession *session, CpSide side)
{
  const CpLayout *layout = own_layout(session, side);

  return g_renew(CpPoint, g_memdup2(layout->points, layout->n_vertices * sizeof(CpPoint)),
                 layout->n_vertices + 2);
}

/* Takes the graph and its points. */
static void
replace(CpSession *session, CpSide side, CpGraph *graph, CpPoint *points, const char *label)
{
  g_free(graph->positions);
  graph->positions = points;
  cp_session_edit_graph(session, side, graph, label);
  cp_timeline_skip_to_end(session->timeline);
  cp_graph_unref(graph);
}

void
cp_what_if_start_drawing(CpSession *session, gboolean directed)
{
  g_autoptr(CpGraph) a = cp_graph_new(_("Drawing A"), 0, directed, NULL, 0);
  g_autoptr(CpGraph) b = cp_graph_new(_("Drawing B"), 0, directed, NULL, 0);

  a->positions = g_new0(CpPoint, 1); /* so that Graphviz is not asked */
  b->positions = g_new0(CpPoint, 1);
  cp_session_set_pair(session, a, b, NULL, NULL);
}

static GHashTable *
collect_ids(const CpGraph *graph)
{
  GHashTable *ids = g_hash_table_new(g_str_hash, g_str_equal);

  for (guint u = 0; u < graph->n_vertices; u++)
    g_hash_table_add(ids, (gpointer)graph->ids[u]);
  return ids;
}

/* The next after the counter that is not taken, of 1, 2, 3 … or a, b … z, aa, ab … */
static char *
find_free_id(GHashTable *taken, CpSide side, guint *counter)
{
  GString *id = g_string_new(NULL);

  do {
    g_string_printf(id, "%u", ++*counter);
    if (side == CP_SIDE_B) {
      g_string_truncate(id, 0);
      for (guint rest = *counter; rest > 0; rest = (rest - 1) / N_LETTERS)
        g_string_prepend_c(id, (char)('a' + (rest - 1) % N_LETTERS));
    }
  } while (g_hash_table_contains(taken, id->str));
  return g_string_free(id, FALSE);
}

void
cp_what_if_add_vertex(CpSession *session, CpSide side, CpPoint at)
{
  const CpGraph *graph = cp_session_get_graph(session, side);
  g_autoptr(GHashTable) taken = collect_ids(graph);
  g_autofree char *id = find_free_id(taken, side, &(guint){0});
  CpPoint *points = dup_points(session, side);

  points[graph->n_vertices] = at;
  replace(session, side, cp_graph_with_vertex(graph, id), points, _("Add a Vertex"));
}

void
cp_what_if_add_edge(CpSession *session, CpSide side, guint source, guint target)
{
  const CpGraph *graph = cp_session_get_graph(session, side);

  if (cp_graph_find_edge(graph, source, target) == CP_NONE)
    replace(session, side, cp_graph_with_edge(graph, source, target), dup_points(session, side),
            _("Add an Edge"));
}

static guint
find_vertex(const CpGraph *graph, const char *name)
{
  guint labelled = CP_NONE;

  for (guint u = 0; u < graph->n_vertices; u++) {
    if (g_str_equal(graph->ids[u], name))
      return u;
    if (labelled == CP_NONE && g_str_equal(graph->labels[u], name))
      labelled = u;
  }
  return labelled;
}

CpItem
cp_what_if_find(CpSession *session, CpSide side, const char *source, const char *target)
{
  const CpGraph *graph = cp_session_get_graph(session, side);
  guint from = find_vertex(graph, source);

  if (!target)
    return (CpItem){side, FALSE, from};

  guint to = find_vertex(graph, target);
  return (CpItem){side, TRUE,
                  from == CP_NONE || to == CP_NONE ? CP_NONE : cp_graph_find_edge(graph, from, to)};
}

/* The spot that is farthest from its nearest point. */
static CpPoint
find_room(const CpPoint *points, guint n_points, CpPoint extent)
{
  CpPoint best = {0};
  double best_gap = -1;

  for (guint k = N_SPOTS; k > 0; k--) {
    double radius = 0.45 * sqrt((double)k / N_SPOTS);
    double angle = 2 * G_PI * SPOT_TURN * k;
    CpPoint spot = {radius * extent.x * cos(angle), radius * extent.y * sin(angle)};
    double gap = INFINITY;

    for (guint u = 0; u < n_points; u++)
      gap = fmin(gap, hypot(points[u].x - spot.x, points[u].y - spot.y));
    if (gap > best_gap) {
      best = spot;
      best_gap = gap;
    }
  }
  return best;
}

void
cp_what_if_add_named(CpSession *session, CpSide side, const char *source, const char *target)
{
  const char *names[] = {source, target};
  CpGraph *graph = cp_graph_ref(cp_session_get_graph(session, side));
  CpPoint *points = dup_points(session, side);

  for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
    if (!names[i] || find_vertex(graph, names[i]) != CP_NONE)
      continue;

    g_autoptr(CpGraph) old = graph;
    points[old->n_vertices] = find_room(points, old->n_vertices, own_layout(session, side)->extent);
    graph = cp_graph_with_vertex(old, names[i]);
  }
  if (target) {
    g_autoptr(CpGraph) old = graph;

    graph = cp_graph_with_edge(old, find_vertex(old, source), find_vertex(old, target));
  }
  replace(session, side, graph, points, target ? _("Add an Edge") : _("Add a Vertex"));
}

void
cp_what_if_delete(CpSession *session, CpItem item)
{
  const CpGraph *graph = cp_session_get_graph(session, item.side);
  CpPoint *points = dup_points(session, item.side);

  if (item.is_edge) {
    replace(session, item.side, cp_graph_without_edge(graph, item.index), points,
            _("Delete an Edge"));
    return;
  }
  memmove(points + item.index, points + item.index + 1,
          (graph->n_vertices - item.index - 1) * sizeof *points);
  replace(session, item.side, cp_graph_without_vertex(graph, item.index), points,
          _("Delete a Vertex"));
}

static GPtrArray *
attributes_of(const CpGraph *graph, CpItem item)
{
  return item.is_edge ? graph->edge_attributes : graph->vertex_attributes;
}

/* A new attribute is spelt and typed as in the other graph, or else holds what its first value is.
 */
static CpAttribute *
add_attribute(CpGraph *graph, CpItem item, CpItemValue value, const CpAttribute *model)
{
  guint length = item.is_edge ? graph->n_edges : graph->n_vertices;
  const char *name = model ? model->name : value.name;
  CpAttribute *attribute = (model ? model->numbers != NULL : cp_is_number(value.text))
                               ? cp_attribute_new_numbers(name, length)
                               : cp_attribute_new_texts(name, length);

  g_ptr_array_add(attributes_of(graph, item), attribute);
  return attribute;
}

static gboolean
set_value(CpGraph *graph, CpItem item, CpAttribute *attribute, const char *text, GError **error)
{
  double number = NAN;

  if (attribute->texts) {
    cp_attribute_set_text(attribute, item.index, *text ? text : NULL);
  } else if (!*text || (cp_number_parse_either(text, &number) && isfinite(number))) {
    attribute->numbers[item.index] = number;
  } else {
    g_set_error(error, CP_ERROR, CP_ERROR_FORMAT, _("“%s” holds numbers, and “%s” is not one"),
                attribute->name, text);
    return FALSE;
  }
  if (!item.is_edge && (g_ascii_strcasecmp(attribute->name, "name") == 0 ||
                        g_ascii_strcasecmp(attribute->name, "label") == 0))
    cp_graph_name_vertex(graph, item.index, graph->ids[item.index], *text ? text : NULL);
  return TRUE;
}

gboolean
cp_what_if_set_values(CpSession *session, CpItem item, const CpItemValue *values, guint n_values,
                      GError **error)
{
  g_autoptr(CpGraph) graph = cp_graph_copy(cp_session_get_graph(session, item.side));
  const CpGraph *other = cp_session_get_graph(session, CP_OTHER_SIDE(item.side));
  g_autoptr(GPtrArray) newly_shared = g_ptr_array_new();

  for (guint i = 0; i < n_values; i++) {
    const CpAttribute *model = cp_attribute_find(attributes_of(other, item), values[i].name);
    CpAttribute *attribute =
        (CpAttribute *)cp_attribute_find(attributes_of(graph, item), values[i].name);

    if (!attribute && model)
      g_ptr_array_add(newly_shared, model->name);
    if (!attribute)
      attribute = add_attribute(graph, item, values[i], model);
    if (!set_value(graph, item, attribute, values[i].text, error))
      return FALSE;
  }
  replace(session, item.side, g_steal_pointer(&graph), dup_points(session, item.side),
          _("Edit Attributes"));
  if (newly_shared->len == 0)
    return TRUE;

  g_autoptr(CpOptions) options = cp_options_copy(cp_session_get_options(session));
  for (guint i = 0; i < newly_shared->len; i++)
    cp_attribute_use_append(item.is_edge ? options->edge_attributes : options->vertex_attributes,
                            newly_shared->pdata[i], CP_KIND_AUTO, NAN);
  options->use_attributes = TRUE;
  cp_what_if_tune(session, options, TRUE);
  return TRUE;
}

/* The ids are ones that the old B lacks, so that none of its verdicts or notes is carried over. */
void
cp_what_if_copy_a_to_b(CpSession *session)
{
  const CpGraph *old = cp_session_get_graph(session, CP_SIDE_B);
  CpRandom random = {cp_session_get_options(session)->seed};
  g_autoptr(GHashTable) taken = collect_ids(old);
  g_autoptr(GArray) truth = NULL;
  CpGraph *copy =
      cp_graph_damage(cp_session_get_graph(session, CP_SIDE_A), &(CpDamage){0}, &random, &truth);
  CpPoint *points = g_new(CpPoint, copy->n_vertices + 1);

  for (guint v = 0, counter = 0; v < copy->n_vertices; v++) {
    g_autofree char *id = find_free_id(taken, CP_SIDE_B, &counter);

    cp_graph_name_vertex(copy, v, id, copy->labels[v] == copy->ids[v] ? NULL : copy->labels[v]);
    points[v] = own_layout(session, CP_SIDE_A)->points[g_array_index(truth, CpVerdict, v).a];
  }
  g_free(copy->name);
  copy->name = g_strdup_printf(_("%s (copy)"), cp_session_get_graph(session, CP_SIDE_A)->name);
  replace(session, CP_SIDE_B, copy, points, _("Copy A to B"));
  cp_review_set_truth(session->now.review, truth);
  g_signal_emit_by_name(session, "review-changed");
}

void
cp_what_if_tune(CpSession *session, const CpOptions *options, gboolean joins_last)
{
  cp_session_match_as(session, options, joins_last ? NULL : _("Change a Setting"));
  g_signal_emit_by_name(session, "options-changed");
  cp_timeline_skip_to_end(session->timeline);
}

CpGraph *
cp_what_if_dup_drawn(CpSession *session, CpSide side)
{
  CpGraph *graph = cp_graph_copy(cp_session_get_graph(session, side));

  g_free(graph->positions);
  graph->positions = dup_points(session, side);
  return graph;
}
