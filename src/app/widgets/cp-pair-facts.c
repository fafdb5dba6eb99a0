#include "cp-pair-facts.h"

#include "cp-widgets.h"

#include <glib/gi18n.h>

#define MAX_ATTRIBUTES 40

static void
add_symmetry(GtkGrid *grid, const CpResult *result, CpSide side, guint vertex)
{
  const guint *orbit = side == CP_SIDE_A ? result->orbit_a : result->orbit_b;
  const CpGraph *graph = side == CP_SIDE_A ? result->a : result->b;
  const char *letter = side == CP_SIDE_A ? "A" : "B";
  guint first = CP_NONE;
  guint n_equals = 0;

  for (guint w = 0; vertex != CP_NONE && w < graph->n_vertices; w++) {
    if (w != vertex && orbit[w] == orbit[vertex]) {
      first = MIN(first, w);
      n_equals++;
    }
  }
  if (n_equals == 1)
    cp_facts_add(grid, NULL,
                 _("A free choice: by a symmetry of %s, %s and %s are interchangeable."), letter,
                 graph->labels[vertex], graph->labels[first]);
  else if (n_equals > 1)
    cp_facts_add(
        grid, NULL,
        ngettext(
            "A free choice: by a symmetry of %s, %s is interchangeable with %u other vertex.",
            "A free choice: by symmetries of %s, %s is interchangeable with %u other vertices.",
            n_equals),
        letter, graph->labels[vertex], n_equals);
}

static const char *
name_partner(CpSession *session, CpSide side, guint partner)
{
  return partner == CP_NONE ? _("no partner")
                            : cp_session_get_graph(session, CP_OTHER_SIDE(side))->labels[partner];
}

static void
add_truth(GtkGrid *grid, CpSession *session, const CpPair *pair)
{
  const CpReview *review = cp_session_get_review(session);
  gboolean knows_a = pair->a != CP_NONE && review->known[CP_SIDE_A][pair->a] != CP_UNKNOWN;
  CpSide side = knows_a || pair->b == CP_NONE ? CP_SIDE_A : CP_SIDE_B;
  guint vertex = side == CP_SIDE_A ? pair->a : pair->b;

  if (review->known[side][vertex] == CP_UNKNOWN)
    return;
  if (pair->is_wrong)
    cp_facts_add(grid, NULL, _("Wrong: by the truth, %s goes with %s."),
                 cp_session_get_graph(session, side)->labels[vertex],
                 name_partner(session, side, review->known[side][vertex]));
  else
    cp_facts_add(grid, NULL, _("Right, by the truth."));
  gtk_widget_add_css_class(gtk_widget_get_last_child(GTK_WIDGET(grid)),
                           pair->is_wrong ? "error" : "success");
}

void
cp_show_remarks(GtkGrid *grid, CpSession *session, const CpPair *pair)
{
  const CpResult *result = cp_session_get_latest_result(session);
  CpSide side = pair->a != CP_NONE ? CP_SIDE_A : CP_SIDE_B;
  guint vertex = pair->a != CP_NONE ? pair->a : pair->b;
  const char *note_of_b =
      pair->b != CP_NONE ? cp_session_get_review(session)->notes[CP_SIDE_B]->pdata[pair->b] : NULL;

  cp_facts_clear(grid);
  add_truth(grid, session, pair);
  if (note_of_b && note_of_b != pair->note)
    cp_facts_add(grid, NULL, _("Note in B: %s"), note_of_b);
  if (!result)
    return;

  guint partner = cp_matching_get_partners(result->final.vertices, side)[vertex];
  if (partner != (side == CP_SIDE_A ? pair->b : CP_NONE))
    cp_facts_add(grid, NULL, _("This pair is not in the result, where %s goes with %s."),
                 cp_session_get_graph(session, side)->labels[vertex],
                 name_partner(session, side, partner));
  if (pair->has_moved)
    cp_facts_add(grid, NULL, _("Before the last solve it had %s."),
                 name_partner(session, side, cp_session_get_former_partner(session, side, vertex)));
  add_symmetry(grid, result, CP_SIDE_A, pair->a);
  add_symmetry(grid, result, CP_SIDE_B, pair->b);
}

static char *
dup_value(const CpGraph *graph, const char *name, guint vertex)
{
  const CpAttribute *attribute = cp_attribute_find(graph->vertex_attributes, name);

  if (!attribute || vertex == CP_NONE || cp_attribute_is_missing(attribute, vertex))
    return NULL;
  return attribute->numbers ? g_strdup_printf("%.10g", attribute->numbers[vertex])
                            : g_strdup(attribute->texts[vertex]);
}

/* The names stand at the top already. */
static gboolean
adds_nothing(const char *value, const CpGraph *graph, guint vertex)
{
  return !value || g_str_equal(value, graph->labels[vertex]);
}

static void
attach_text(GtkGrid *grid, int column, int row, const char *text, const char *style)
{
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text ? text : "–", "tooltip-text", text,
                                  "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                  "max-width-chars", 1, "single-line-mode", TRUE, NULL);

  if (style)
    gtk_widget_add_css_class(label, style);
  gtk_grid_attach(grid, label, column, row, 1, 1);
}

gboolean
cp_show_attributes(GtkGrid *grid, CpSession *session, const CpPair *pair)
{
  const CpGraph *a = cp_session_get_graph(session, CP_SIDE_A);
  const CpGraph *b = cp_session_get_graph(session, CP_SIDE_B);
  int row = 0;

  cp_facts_clear(grid);
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    const GPtrArray *attributes = cp_session_get_graph(session, side)->vertex_attributes;

    for (guint i = 0; i < attributes->len && row < MAX_ATTRIBUTES; i++) {
      const char *name = ((const CpAttribute *)attributes->pdata[i])->name;
      g_autofree char *of_a = dup_value(a, name, pair->a);
      g_autofree char *of_b = dup_value(b, name, pair->b);
      const char *style = of_a && of_b && !g_str_equal(of_a, of_b) ? "heading" : NULL;

      if ((adds_nothing(of_a, a, pair->a) && adds_nothing(of_b, b, pair->b)) ||
          (side == CP_SIDE_B && cp_attribute_find(a->vertex_attributes, name)))
        continue;
      attach_text(grid, 0, row, name, "dim-label");
      attach_text(grid, 1, row, of_a, style);
      attach_text(grid, 2, row++, of_b, style);
    }
  }
  return row > 0;
}
