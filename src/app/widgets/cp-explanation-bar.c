#include "cp-explanation-bar.h"

#include "cp-explanation-words.h"
#include "cp-signal.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

/* Terms give way to adjustments, so that the line stays about this long. */
#define LINE_PARTS 9
#define LEAST_TERMS 3
#define MOST_LIT_ROWS 300
#define TERM_KEY "cp-term"

struct _CpExplanationBar {
  GtkBox parent_instance;
  CpSession *session;
  CpExplainer *explainer;
  CpGraphView *graphs[CP_N_SIDES];
  CpHeatmapView *heatmap;

  GtkLabel *title;
  GtkLabel *gist;
  GtkBox *line;
};

G_DEFINE_FINAL_TYPE(CpExplanationBar, cp_explanation_bar, GTK_TYPE_BOX)

typedef struct {
  GArray *vertices[CP_N_SIDES];
  GArray *edges[CP_N_SIDES];
  GArray *cells;
} Lights;

static void
add_items(GArray *const lists[CP_N_SIDES], CpEdge pair)
{
  const guint items[] = {pair.source, pair.target};

  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    gboolean known = items[side] == CP_NONE;

    for (guint i = 0; i < lists[side]->len && !known; i++)
      known = g_array_index(lists[side], guint, i) == items[side];
    if (!known)
      g_array_append_val(lists[side], items[side]);
  }
}

static void
add_cell(Lights *lights, guint row, guint column)
{
  if (row != CP_NONE && column != CP_NONE)
    g_array_append_vals(lights->cells, &(CpCell){row, column}, 1);
}

static void
light_terms(Lights *lights, const CpExplanation *explanation, guint only)
{
  if (explanation->kind == CP_SUM_ENDS)
    add_cell(lights, explanation->question.a, explanation->question.b);
  else
    add_items(lights->vertices, (CpEdge){explanation->question.a, explanation->question.b});
  for (guint i = 0; i < explanation->terms->len; i++) {
    const CpSummand *term = &g_array_index(explanation->terms, CpSummand, i);

    if (only != CP_NONE && only != i)
      continue;
    add_items(lights->vertices, term->cell);
    if (!explanation->of_complements)
      add_items(lights->edges, term->edges);
    if (explanation->kind == CP_SUM_NEIGHBOURS || explanation->kind == CP_SUM_SUPPORT)
      add_cell(lights, term->cell.source, term->cell.target);
  }
}

static void
light_wishes(Lights *lights, const CpContest *contest)
{
  for (guint u = 0; u < contest->n_rows && contest->n_rows <= MOST_LIT_ROWS; u++) {
    add_cell(lights, u, contest->wishes[u]);
    if (contest->wishes[u] == contest->contested && contest->contested != CP_NONE)
      add_items(lights->vertices, (CpEdge){u, contest->contested});
  }
}

/* One term, or everything for CP_NONE. */
static void
light(CpExplanationBar *self, guint term)
{
  const CpExplanation *explanation = cp_explainer_get_explanation(self->explainer);
  const CpContest *contest = cp_explainer_get_contest(self->explainer);
  g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(CpCell));
  Lights lights = {.cells = cells};

  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    lights.vertices[side] = g_array_new(FALSE, FALSE, sizeof(guint));
    lights.edges[side] = g_array_new(FALSE, FALSE, sizeof(guint));
  }
  if (explanation)
    light_terms(&lights, explanation, term);
  else if (contest)
    light_wishes(&lights, contest);
  cp_heatmap_view_set_lights(self->heatmap, cells->len > 0 ? cells : NULL);
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    g_autoptr(GArray) vertices = lights.vertices[side];
    g_autoptr(GArray) edges = lights.edges[side];

    cp_graph_view_set_lights(self->graphs[side], vertices->len > 0 ? vertices : NULL,
                             edges->len > 0 ? edges : NULL);
  }
}

/* The property says whether the pointer, or the focus, is on the term. */
static void
on_term_pointed(CpExplanationBar *self, GParamSpec *property, GtkEventController *controller)
{
  GObject *term = G_OBJECT(gtk_event_controller_get_widget(controller));
  gboolean is_on;

  g_object_get(controller, property->name, &is_on, NULL);
  light(self, is_on ? GPOINTER_TO_UINT(g_object_get_data(term, TERM_KEY)) : CP_NONE);
}

static GtkWidget *
label_new(const char *text, const char *style)
{
  GtkWidget *label = gtk_label_new(text);

  gtk_widget_add_css_class(label, style);
  gtk_widget_set_valign(label, GTK_ALIGN_START);
  return label;
}

/* A figure above its name. */
static GtkWidget *
part_new(const char *figure, const char *name, const char *style)
{
  GtkWidget *part = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);

  gtk_widget_add_css_class(part, style);
  gtk_box_append(GTK_BOX(part), label_new(figure, "amount"));
  gtk_box_append(GTK_BOX(part), label_new(name, "source"));
  return part;
}

static GtkWidget *
append(CpExplanationBar *self, const char *sign, GtkWidget *part)
{
  if (sign)
    gtk_box_append(self->line, label_new(sign, "sign"));
  gtk_box_append(self->line, part);
  return part;
}

static GtkWidget *
append_number(CpExplanationBar *self, const char *sign, double number, const char *name,
              const char *style)
{
  g_autofree char *figure = cp_dup_number(number);

  return append(self, sign, part_new(figure, name, style));
}

static GtkWidget *
term_new(CpExplanationBar *self, const CpExplanation *explanation, guint index)
{
  const CpSummand *term = &g_array_index(explanation->terms, CpSummand, index);
  g_autofree char *figure = cp_summand_dup_figure(term);
  g_autofree char *source = cp_summand_dup_source(term, explanation);
  GtkWidget *part = part_new(figure, source, "term");
  GtkEventController *motion = gtk_event_controller_motion_new();
  GtkEventController *focus = gtk_event_controller_focus_new();

  g_object_set_data(G_OBJECT(part), TERM_KEY, GUINT_TO_POINTER(index));
  gtk_widget_set_focusable(part, TRUE);
  gtk_accessible_update_property(GTK_ACCESSIBLE(part), GTK_ACCESSIBLE_PROPERTY_LABEL, source,
                                 GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, figure, -1);
  cp_signal_follow(focus, "notify::is-focus", on_term_pointed, self);
  gtk_widget_add_controller(part, focus);
  cp_signal_follow(motion, "notify::contains-pointer", on_term_pointed, self);
  gtk_widget_add_controller(part, motion);
  return part;
}

static GtkWidget *
remainder_new(double sum, guint count)
{
  g_autofree char *figure = cp_dup_number(sum);
  g_autofree char *name = g_strdup_printf(ngettext("%'u more", "%'u more", count), count);

  return part_new(figure, name, "term");
}

static void
list_other_terms(GtkMenuButton *button, gpointer data)
{
  CpExplanationBar *self = data;
  const CpExplanation *explanation = cp_explainer_get_explanation(self->explainer);
  GtkFlowBox *list = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                  "min-children-per-line", 4, "max-children-per-line", 6, NULL);
  GtkWidget *scroller =
      g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "hscrollbar-policy", GTK_POLICY_NEVER,
                   "propagate-natural-height", TRUE, "max-content-height", 300, NULL);

  for (guint i = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(button), TERM_KEY));
       i < explanation->terms->len; i++)
    gtk_flow_box_append(list, term_new(self, explanation, i));
  if (explanation->n_omitted > 0)
    gtk_flow_box_append(list, remainder_new(explanation->omitted, explanation->n_omitted));
  gtk_menu_button_set_popover(button, g_object_new(GTK_TYPE_POPOVER, "child", scroller, NULL));
}

static void
append_other_terms(CpExplanationBar *self, const CpExplanation *explanation, guint first)
{
  GtkMenuButton *button = g_object_new(GTK_TYPE_MENU_BUTTON, "direction", GTK_ARROW_UP, "has-frame",
                                       FALSE, "tooltip-text", _("Show the Other Terms"), NULL);
  double sum = explanation->omitted;

  for (guint i = first; i < explanation->terms->len; i++) {
    const CpSummand *term = &g_array_index(explanation->terms, CpSummand, i);

    sum += term->weight * term->value;
  }
  gtk_menu_button_set_child(
      button, remainder_new(sum, explanation->terms->len - first + explanation->n_omitted));
  g_object_set_data(G_OBJECT(button), TERM_KEY, GUINT_TO_POINTER(first));
  cp_widget_set_name(button, _("Show the Other Terms"));
  gtk_menu_button_set_create_popup_func(button, list_other_terms, self, NULL);
  append(self, "+", GTK_WIDGET(button));
}

/* Begins a second equation. Refinement's first adjustments are within an exponential. */
static void
restate_sum(CpExplanationBar *self, const CpExplanation *explanation)
{
  if (explanation->terms->len > 0)
    gtk_box_append(self->line, gtk_separator_new(GTK_ORIENTATION_VERTICAL));
  append_number(self, explanation->kind == CP_SUM_SUPPORT ? "exp(" : NULL, explanation->sum,
                explanation->terms->len > 0 ? _("sum") : _("no terms"), "operand");
}

static void
append_adjustment(CpExplanationBar *self, const CpAdjustment *adjustment)
{
  static const char *const signs[] = {"+", "×", "÷"};
  gboolean subtracts = adjustment->operation == CP_OPERATION_ADD && adjustment->operand < 0;

  if (adjustment->operation == CP_OPERATION_EXP)
    gtk_box_append(self->line, label_new(")", "sign"));
  else if (adjustment->kind != CP_ADJUST_SIMILARITY || fabs(adjustment->operand - 1) > 5e-4)
    gtk_widget_set_tooltip_text(append_number(self, subtracts ? "−" : signs[adjustment->operation],
                                              fabs(adjustment->operand),
                                              cp_adjustment_get_name(adjustment), "operand"),
                                cp_adjustment_get_meaning(adjustment));
}

static void
show_explanation(CpExplanationBar *self, const CpExplanation *explanation)
{
  g_autofree char *title = cp_explanation_dup_title(explanation);
  guint n_terms = explanation->terms->len;
  guint n_adjustments = explanation->adjustments->len;
  gboolean names_edges = explanation->kind == CP_SUM_START || explanation->kind == CP_SUM_EDGES;
  guint room = MAX(LINE_PARTS - MIN(n_adjustments + names_edges, LINE_PARTS), LEAST_TERMS);
  guint n_shown = n_terms > room ? room - 1 : n_terms;

  gtk_label_set_text(self->title, title);
  gtk_label_set_text(self->gist, cp_explanation_get_gist(explanation));
  if (explanation->kind == CP_SUM_NONE)
    return;
  for (guint i = 0; i < n_shown; i++)
    append(self, i > 0 ? "+" : NULL, term_new(self, explanation, i));
  if (n_shown < n_terms)
    append_other_terms(self, explanation, n_shown);
  if (n_adjustments > 0 && n_terms > 1)
    append_number(self, "=", explanation->sum, _("sum"), "operand");
  if (n_adjustments > 0 && (n_terms != 1 || explanation->kind == CP_SUM_SUPPORT))
    restate_sum(self, explanation);
  for (guint i = 0; i < n_adjustments; i++)
    append_adjustment(self, &g_array_index(explanation->adjustments, CpAdjustment, i));
  append_number(self, "=", explanation->score, _("score"), "answer");
}

static void
show_contest(CpExplanationBar *self, const CpContest *contest)
{
  const CpGraph *b = cp_session_get_graph(self->session, CP_SIDE_B);
  const double totals[] = {contest->wished, contest->greedy, contest->chosen};
  const char *names[] = {contest->contested == CP_NONE ? _("each row’s best")
                                                       : _("each row’s best, which clash"),
                         _("rows choosing in turn"), _("the matching, one to a column")};

  gtk_label_set_text(self->title, _("Assignment"));
  if (contest->contested == CP_NONE)
    gtk_label_set_text(self->gist,
                       _("No two rows want the same column. Click a score for its sum."));
  else
    cp_label_printf(self->gist,
                    ngettext("%'u rows want column %s. For the best total, %'u row gives way.",
                             "%'u rows want column %s. For the best total, %'u rows give way.",
                             contest->n_yielding),
                    contest->n_rivals, b->labels[contest->contested], contest->n_yielding);
  for (guint i = 0; i < G_N_ELEMENTS(totals); i++) {
    g_autofree char *figure = g_strdup_printf("%.4g", totals[i]);

    append(self, i > 0 ? " " : NULL, part_new(figure, names[i], i == 2 ? "answer" : "operand"));
  }
}

static void
show_prompt(CpExplanationBar *self)
{
  const CpFrame *frame = cp_session_get_frame(self->session);
  const GError *error = cp_explainer_get_error(self->explainer);

  gtk_label_set_text(self->title, _("Explain"));
  if (error)
    gtk_label_set_text(self->gist, error->message);
  else if (frame && !frame->snapshot)
    gtk_label_set_text(self->gist,
                       _("This result came without its steps. Match again to see them."));
  else
    gtk_label_set_text(self->gist, _("Click a score to see the sum behind it."));
}

static void
refresh(CpExplanationBar *self)
{
  const CpExplanation *explanation = cp_explainer_get_explanation(self->explainer);
  const CpContest *contest = cp_explainer_get_contest(self->explainer);
  gboolean busy = cp_explainer_is_busy(self->explainer);

  gtk_widget_set_visible(GTK_WIDGET(self), cp_explainer_is_active(self->explainer));
  gtk_widget_set_sensitive(GTK_WIDGET(self->line), !busy);
  if (busy && !explanation && !contest)
    gtk_label_set_text(self->gist, _("Working it out…"));
  if (busy)
    return;
  cp_box_clear(self->line);
  if (explanation)
    show_explanation(self, explanation);
  else if (contest)
    show_contest(self, contest);
  else
    show_prompt(self);
  /* An empty part keeps the bar's height. */
  if (!gtk_widget_get_first_child(GTK_WIDGET(self->line)))
    append(self, NULL, part_new("", "", "operand"));
  light(self, CP_NONE);
}

void
cp_explanation_bar_attach(CpExplanationBar *self, CpSession *session, CpExplainer *explainer,
                          CpGraphView *const graphs[CP_N_SIDES], CpHeatmapView *heatmap)
{
  self->session = session;
  self->explainer = explainer;
  self->heatmap = heatmap;
  for (CpSide side = 0; side < CP_N_SIDES; side++)
    self->graphs[side] = graphs[side];
  cp_signal_follow(explainer, "changed", refresh, self);
  refresh(self);
}

static void
cp_explanation_bar_class_init(CpExplanationBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("explanation-bar"));
  gtk_widget_class_bind_template_child(widget_class, CpExplanationBar, title);
  gtk_widget_class_bind_template_child(widget_class, CpExplanationBar, gist);
  gtk_widget_class_bind_template_child(widget_class, CpExplanationBar, line);
}

static void
cp_explanation_bar_init(CpExplanationBar *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
