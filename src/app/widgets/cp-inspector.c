#include "cp-inspector.h"

#include "cp-run-facts.h"
#include "cp-signal.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>

/* Less than this would be shown as 0%. */
#define MIN_ALTERNATIVE 0.005

struct _CpInspector {
  GtkBox parent_instance;
  CpSession *session;
  const CpResult *listed; /* the result whose details are on show; only ever compared */

  GtkStack *stack;
  GtkGrid *run_facts;
  GtkLabel *name_a;
  GtkLabel *name_b;
  GtkWidget *confidence_box;
  GtkLevelBar *confidence_bar;
  GtkLabel *confidence;
  GtkGrid *pair_facts;
  GtkWidget *alternatives_box;
  GtkFlowBox *alternatives;
};

G_DEFINE_FINAL_TYPE(CpInspector, cp_inspector, GTK_TYPE_BOX)

static const char *
name_vertex(CpInspector *self, CpSide side, guint vertex)
{
  return vertex == CP_NONE ? _("No partner")
                           : cp_session_get_graph(self->session, side)->labels[vertex];
}

/* How many of u's edges in A would be conserved if v were its partner. */
static guint
count_agreeing(const CpGraph *a, const CpGraph *b, const guint *partners, guint u, guint v)
{
  guint count = 0;

  for (int incoming = FALSE; incoming <= a->directed; incoming++) {
    const CpAdjacency *edges = incoming ? &a->in : &a->out;

    for (guint i = edges->start[u]; i < edges->start[u + 1]; i++) {
      guint w = edges->neighbour[i] == u ? v : partners[edges->neighbour[i]];

      count += w != CP_NONE && cp_graph_find_edge(b, incoming ? w : v, incoming ? v : w) != CP_NONE;
    }
  }
  return count;
}

static void
add_edge_counts(CpInspector *self, const CpFrame *frame, guint u, guint v)
{
  const CpGraph *a = cp_session_get_graph(self->session, CP_SIDE_A);
  const CpGraph *b = cp_session_get_graph(self->session, CP_SIDE_B);
  guint shared = MIN(count_agreeing(a, b, frame->vertices->of_a, u, v), cp_graph_degree(b, v));

  cp_facts_add(self->pair_facts, NULL, _("Edges: %u shared, %u only in A, %u only in B"), shared,
               cp_graph_degree(a, u) - shared, cp_graph_degree(b, v) - shared);
}

static void
add_symmetry(CpInspector *self, const CpResult *result, CpSide side, guint vertex)
{
  const guint *orbit = side == CP_SIDE_A ? result->orbit_a : result->orbit_b;
  guint n_vertices = cp_session_get_graph(self->session, side)->n_vertices;
  const char *graph = side == CP_SIDE_A ? "A" : "B";
  guint first = CP_NONE;
  guint n_equals = 0;

  for (guint w = 0; orbit && vertex != CP_NONE && w < n_vertices; w++) {
    if (w != vertex && orbit[w] == orbit[vertex]) {
      first = MIN(first, w);
      n_equals++;
    }
  }
  if (n_equals == 1)
    cp_facts_add(self->pair_facts, NULL, _("By a symmetry of %s, %s and %s are interchangeable."),
                 graph, name_vertex(self, side, vertex), name_vertex(self, side, first));
  else if (n_equals > 1)
    cp_facts_add(self->pair_facts, NULL,
                 ngettext("By a symmetry of %s, %s is interchangeable with %u other vertex.",
                          "By symmetries of %s, %s is interchangeable with %u other vertices.",
                          n_equals),
                 graph, name_vertex(self, side, vertex), n_equals);
}

static void
add_candidate(CpInspector *self, guint u, guint v, double probability)
{
  g_autofree char *text =
      g_strdup_printf(_("%s · %.0f%%"), name_vertex(self, CP_SIDE_B, v), 100 * probability);
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "ellipsize",
                                  PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 24, NULL);
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", label, NULL);

  gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "(uu)", u, v);
  gtk_actionable_set_action_name(GTK_ACTIONABLE(button), "win.select");
  gtk_flow_box_append(self->alternatives, button);
  gtk_widget_set_focusable(gtk_widget_get_parent(button), FALSE);
  gtk_widget_show(self->alternatives_box);
}

/* Shows the chance that u is v, and lists u's other candidates. */
static void
show_candidates(CpInspector *self, const CpResult *result, guint u, guint v)
{
  CpAlternative candidates[CP_N_ALTERNATIVES + 1] = {
      {result->final.vertices->of_a[u], (float)result->confidence[u]}};

  memcpy(candidates + 1, result->alternatives + (gsize)u * CP_N_ALTERNATIVES,
         CP_N_ALTERNATIVES * sizeof *candidates);
  for (guint i = 0; i < G_N_ELEMENTS(candidates); i++) {
    if (candidates[i].b == CP_NONE)
      continue;
    if (candidates[i].b == v) {
      gtk_level_bar_set_value(self->confidence_bar, CLAMP(candidates[i].probability, 0, 1));
      cp_label_printf(self->confidence, _("%.0f%%"), 100 * candidates[i].probability);
      gtk_widget_show(self->confidence_box);
    } else if (i == 0 || candidates[i].probability >= MIN_ALTERNATIVE) {
      add_candidate(self, u, candidates[i].b, candidates[i].probability);
    }
  }
}

static void
show_pair(CpInspector *self, guint u, guint v)
{
  const CpFrame *frame = cp_session_get_matched_frame(self->session);
  const CpResult *result = cp_session_get_result(self->session);
  GtkWidget *child;

  gtk_label_set_text(self->name_a, name_vertex(self, CP_SIDE_A, u));
  gtk_label_set_text(self->name_b, name_vertex(self, CP_SIDE_B, v));
  gtk_widget_hide(self->confidence_box);
  gtk_widget_hide(self->alternatives_box);
  cp_facts_clear(self->pair_facts);
  while ((child = gtk_widget_get_first_child(GTK_WIDGET(self->alternatives))))
    gtk_flow_box_remove(self->alternatives, child);

  if (result && u != CP_NONE && result->final.vertices->of_a[u] != v)
    cp_facts_add(self->pair_facts, NULL, _("This pair is not in the result."));
  if (frame && u != CP_NONE && v != CP_NONE)
    add_edge_counts(self, frame, u, v);
  if (result && u != CP_NONE)
    show_candidates(self, result, u, v);
  if (result) {
    add_symmetry(self, result, CP_SIDE_A, u);
    add_symmetry(self, result, CP_SIDE_B, v);
  }
}

static void
refresh(CpInspector *self)
{
  const CpResult *result = cp_session_get_result(self->session);
  guint pair[CP_N_SIDES];
  gboolean selected = cp_session_get_focus(self->session, CP_FOCUS_SELECTED, pair);

  gtk_stack_set_visible_child_name(self->stack, selected ? "pair" : "run");
  if (selected)
    show_pair(self, pair[CP_SIDE_A], pair[CP_SIDE_B]);
  if (result != self->listed) {
    cp_facts_clear(self->run_facts);
    if (result)
      cp_facts_add_result(self->run_facts, result);
    self->listed = result;
  }
}

static void
on_timeline_changed(CpInspector *self)
{
  if (cp_session_get_result(self->session) != self->listed)
    refresh(self);
}

void
cp_inspector_attach(CpInspector *self, CpSession *session)
{
  self->session = session;
  cp_signal_follow(cp_session_get_timeline(session), "changed", on_timeline_changed, self);
  cp_signal_follow(cp_session_get_timeline(session), "frame-changed", refresh, self);
  cp_signal_follow(cp_session_get_selection(session), "changed::selected", refresh, self);
}

static void
cp_inspector_class_init(CpInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("inspector"));
  gtk_widget_class_bind_template_child(widget_class, CpInspector, stack);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, run_facts);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, name_a);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, name_b);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, confidence_box);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, confidence_bar);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, confidence);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, pair_facts);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, alternatives_box);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, alternatives);
}

static void
cp_inspector_init(CpInspector *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
