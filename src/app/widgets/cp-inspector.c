#include "cp-inspector.h"

#include "cp-pair-cells.h"
#include "cp-pair-facts.h"
#include "cp-partner-bars.h"
#include "cp-run-facts.h"
#include "cp-signal.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
  COLUMN_KEY,
  COLUMN_NAME,
  COLUMN_CHANCE,
  COLUMN_EDGES,
  COLUMN_GAIN,
  N_COLUMNS,
};

struct _CpInspector {
  GtkBox parent_instance;
  CpSession *session;
  const CpResult *listed; /* the result whose details are on show; only ever compared */
  gboolean is_showing;    /* the note is not changing by the user's hand */
  CpChoice choices[CP_N_ALTERNATIVES];
  guint n_choices;
  GtkLabel *choice_labels[CP_N_ALTERNATIVES][N_COLUMNS];

  GtkStack *stack;
  GtkGrid *run_facts;
  GtkLabel *name_a;
  GtkLabel *name_b;
  GtkLabel *status;
  GtkWidget *confidence_box;
  GtkLevelBar *confidence_bar;
  GtkLabel *confidence;
  GtkGrid *remarks;
  GtkWidget *tools;
  GtkEditable *note;
  GtkWidget *alternatives_box;
  GtkBox *alternatives_header;
  GtkListBox *alternatives;
  GtkWidget *attributes_box;
  GtkGrid *attributes;
  GtkWidget *edges_box;
  GtkLabel *edge_counts;
  CpPartnerBars *bars;
};

G_DEFINE_FINAL_TYPE(CpInspector, cp_inspector, GTK_TYPE_BOX)

static const char *
name_vertex(CpInspector *self, CpSide side, guint vertex)
{
  return vertex == CP_NONE ? _("No partner")
                           : cp_session_get_graph(self->session, side)->labels[vertex];
}

static void
show_alternatives(CpInspector *self, const CpPair *pair)
{
  self->n_choices = cp_session_list_choices(self->session, pair->a, pair->b, self->choices);
  gtk_widget_set_visible(self->alternatives_box, self->n_choices > 0);
  gtk_list_box_unselect_all(self->alternatives);
  for (guint i = 0; i < CP_N_ALTERNATIVES; i++) {
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(self->alternatives, (int)i);
    GtkLabel **labels = self->choice_labels[i];
    const CpChoice *choice = &self->choices[i];

    gtk_widget_set_visible(GTK_WIDGET(row), i < self->n_choices);
    if (i >= self->n_choices)
      continue;

    CpSide side = pair->a != CP_NONE ? CP_SIDE_B : CP_SIDE_A;
    CpPair other = cp_session_describe(self->session, choice->a, choice->b);
    guint vertex = side == CP_SIDE_B ? choice->b : choice->a;
    gboolean is_taken = cp_session_get_review(self->session)->ruled[side][vertex] != CP_UNKNOWN;
    const char *remark = other.status == CP_PAIR_FORBIDDEN ? _("forbidden")
                         : is_taken && !other.is_checked   ? _("settled")
                                                           : NULL;

    cp_label_printf(labels[COLUMN_NAME], remark ? "%s (%s)" : "%s", name_vertex(self, side, vertex),
                    remark);
    cp_label_printf(labels[COLUMN_CHANCE], _("%.0f%%"), 100 * choice->swap.probability);
    cp_label_printf(labels[COLUMN_EDGES], choice->swap.edges ? "%+d" : "%d", choice->swap.edges);
    cp_label_printf(labels[COLUMN_GAIN], "%+.1f", choice->swap.gain);
    gtk_widget_set_opacity(gtk_list_box_row_get_child(row), remark ? 0.55 : 1);
    if (choice->a == pair->a && choice->b == pair->b)
      gtk_list_box_select_row(self->alternatives, row);
  }
}

static void
show_edges(CpInspector *self, const guint pair[CP_N_SIDES])
{
  const CpMatching *matching = cp_session_get_shown_matching(self->session);
  CpGraph *graphs[] = {cp_session_get_graph(self->session, CP_SIDE_A),
                       cp_session_get_graph(self->session, CP_SIDE_B)};

  gtk_widget_set_visible(self->edges_box, matching != NULL);
  if (!matching)
    return;

  CpEdgeCounts counts = cp_partner_bars_show(self->bars, graphs, matching, pair);
  cp_label_printf(self->edge_counts, _("%u shared, %u only in A, %u only in B"), counts.shared,
                  counts.own[CP_SIDE_A], counts.own[CP_SIDE_B]);
}

static void
show_pair(CpInspector *self, const guint vertices[CP_N_SIDES])
{
  CpPair pair = cp_session_describe(self->session, vertices[CP_SIDE_A], vertices[CP_SIDE_B]);
  const char *note = pair.note ? pair.note : "";

  gtk_label_set_text(self->name_a, name_vertex(self, CP_SIDE_A, pair.a));
  gtk_label_set_text(self->name_b, name_vertex(self, CP_SIDE_B, pair.b));
  gtk_label_set_text(self->status, cp_pair_status_to_text(pair.status));
  gtk_widget_set_visible(GTK_WIDGET(self->status), pair.status != CP_PAIR_UNCHECKED);
  cp_style_status(GTK_WIDGET(self->status), &pair);
  gtk_widget_set_visible(self->confidence_box, !isnan(pair.confidence));
  gtk_level_bar_set_value(self->confidence_bar, fmin(fmax(pair.confidence, 0), 1));
  cp_label_printf(self->confidence, _("%.0f%%"), 100 * pair.confidence);
  self->is_showing = TRUE;
  if (!g_str_equal(gtk_editable_get_text(self->note), note))
    gtk_editable_set_text(self->note, note);
  self->is_showing = FALSE;
  cp_show_remarks(self->remarks, self->session, &pair);
  gtk_widget_set_visible(GTK_WIDGET(self->remarks),
                         gtk_widget_get_first_child(GTK_WIDGET(self->remarks)) != NULL);
  gtk_widget_set_visible(self->attributes_box,
                         cp_show_attributes(self->attributes, self->session, &pair));
  show_alternatives(self, &pair);
  show_edges(self, vertices);
}

static void
refresh(CpInspector *self)
{
  const CpResult *result = cp_session_get_result(self->session);
  guint pair[CP_N_SIDES];
  gboolean selected = cp_session_has_pair(self->session) &&
                      cp_session_get_focus(self->session, CP_FOCUS_SELECTED, pair);

  gtk_stack_set_visible_child_name(self->stack, selected ? "pair" : "run");
  if (selected)
    show_pair(self, pair);
  if (result != self->listed) {
    cp_facts_clear(self->run_facts);
    if (result)
      cp_facts_add_result(self->run_facts, result, cp_session_get_options(self->session));
    self->listed = result;
  }
}

static void
on_alternative_activated(CpInspector *self, GtkListBoxRow *row)
{
  const CpChoice *choice = &self->choices[gtk_list_box_row_get_index(row)];

  cp_selection_set(cp_session_get_selection(self->session), CP_FOCUS_SELECTED, choice->a,
                   choice->b);
}

/* A note belongs to the vertex of A, unless it was written while B's had no partner. */
static void
on_note_changed(CpInspector *self)
{
  const CpReview *review = cp_session_get_review(self->session);
  guint pair[CP_N_SIDES];

  if (self->is_showing || !review || !cp_session_get_focus(self->session, CP_FOCUS_SELECTED, pair))
    return;

  guint a = pair[CP_SIDE_A];
  guint b = pair[CP_SIDE_B];
  CpSide side = a == CP_NONE || (b != CP_NONE && !review->notes[CP_SIDE_A]->pdata[a] &&
                                 review->notes[CP_SIDE_B]->pdata[b])
                    ? CP_SIDE_B
                    : CP_SIDE_A;
  cp_session_set_note(self->session, side, pair[side], gtk_editable_get_text(self->note));
}

static void
on_note_activated(CpInspector *self)
{
  gtk_widget_activate_action(GTK_WIDGET(self), "win.focus-pairs", NULL);
}

void
cp_inspector_show_tools(CpInspector *self, gboolean shown)
{
  gtk_widget_set_visible(self->tools, shown);
}

void
cp_inspector_focus_note(CpInspector *self)
{
  gtk_entry_grab_focus_without_selecting(GTK_ENTRY(self->note));
  gtk_editable_set_position(self->note, -1);
}

void
cp_inspector_attach(CpInspector *self, CpSession *session)
{
  self->session = session;
  cp_signal_follow(session, "review-changed", refresh, self);
  cp_signal_follow(cp_session_get_timeline(session), "frame-changed", refresh, self);
  cp_signal_follow(cp_session_get_selection(session), "changed::selected", refresh, self);
}

static void
cp_inspector_class_init(CpInspectorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  g_type_ensure(CP_TYPE_PARTNER_BARS);
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("inspector"));
  gtk_widget_class_bind_template_child(widget_class, CpInspector, stack);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, run_facts);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, name_a);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, name_b);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, status);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, confidence_box);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, confidence_bar);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, confidence);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, remarks);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, tools);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, note);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, alternatives_box);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, alternatives_header);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, alternatives);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, attributes_box);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, attributes);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, edges_box);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, edge_counts);
  gtk_widget_class_bind_template_child(widget_class, CpInspector, bars);
  gtk_widget_class_bind_template_callback(widget_class, on_alternative_activated);
  gtk_widget_class_bind_template_callback(widget_class, on_note_changed);
  gtk_widget_class_bind_template_callback(widget_class, on_note_activated);
}

/* Lines each column up under its heading, which are the header's last children. */
static void
add_alternative_rows(CpInspector *self)
{
  GtkWidget *heading = gtk_widget_get_first_child(GTK_WIDGET(self->alternatives_header));
  GtkBox *rows[CP_N_ALTERNATIVES];

  for (guint i = 0; i < CP_N_ALTERNATIVES; i++) {
    GtkLabel **labels = self->choice_labels[i];

    rows[i] = GTK_BOX(
        gtk_box_new(GTK_ORIENTATION_HORIZONTAL, gtk_box_get_spacing(self->alternatives_header)));
    for (guint column = 0; column < N_COLUMNS; column++) {
      labels[column] = g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, NULL);
      gtk_box_append(rows[i], GTK_WIDGET(labels[column]));
    }
    g_object_set(labels[COLUMN_NAME], "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                 PANGO_ELLIPSIZE_MIDDLE, NULL);
    cp_label_printf(labels[COLUMN_KEY], "%u", i + 1);
    gtk_label_set_xalign(labels[COLUMN_KEY], 0.5F);
    gtk_widget_add_css_class(GTK_WIDGET(labels[COLUMN_KEY]), "key");
    gtk_list_box_append(self->alternatives, GTK_WIDGET(rows[i]));
  }
  for (guint column = COLUMN_CHANCE; column < N_COLUMNS; column++) {
    g_autoptr(GtkSizeGroup) group = gtk_size_group_new(GTK_SIZE_GROUP_HORIZONTAL);

    heading = gtk_widget_get_next_sibling(heading);
    gtk_size_group_add_widget(group, heading);
    for (guint i = 0; i < CP_N_ALTERNATIVES; i++)
      gtk_size_group_add_widget(group, GTK_WIDGET(self->choice_labels[i][column]));
  }
}

static void
cp_inspector_init(CpInspector *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
  add_alternative_rows(self);
}
