#include "cp-summary-bar.h"

#include "cp-signal.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>

struct _CpSummaryBar {
  GtkBox parent_instance;
  CpSession *session;
  gboolean offers_solving;

  GtkLabel *conserved;
  GtkLabel *gasm;
  GtkLabel *refinement;
  GtkLabel *confident;
  GtkWidget *truth_box;
  GtkLabel *wrong;
  GtkLabel *accuracy;
  GtkRevealer *unrelated_notice;
  GtkRevealer *verdicts_notice;
};

G_DEFINE_FINAL_TYPE(CpSummaryBar, cp_summary_bar, GTK_TYPE_BOX)

static void
show_result(CpSummaryBar *self, const CpResult *result)
{
  guint n_confident = 0;

  for (guint u = 0; u < result->a->n_vertices; u++)
    n_confident += result->confidence[u] >= CP_CONFIDENT;
  cp_label_printf(self->gasm, "%'u", result->gasm.edges_conserved);
  if (result->method == CP_METHOD_REFINED)
    cp_label_printf(self->refinement, "%'+d",
                    (int)result->final.edges_conserved - (int)result->gasm.edges_conserved);
  else
    gtk_label_set_text(self->refinement, _("Off"));
  cp_label_printf(self->confident, _("%'u of %'u"), n_confident,
                  cp_matching_count_pairs(result->final.vertices));
}

static void
show_errors(CpSummaryBar *self, const CpMatching *matching, const GArray *truth)
{
  guint n_wrong = 0;

  for (guint u = 0; u < matching->n_a; u++)
    n_wrong += cp_review_is_wrong(cp_session_get_review(self->session), u, matching->of_a[u]);
  cp_label_printf(self->wrong, ngettext("%'u wrong", "%'u wrong", n_wrong), n_wrong);
  cp_label_printf(self->accuracy, _("Accuracy %.1f%%"),
                  100 * cp_matching_accuracy(matching, truth));
  cp_widget_set_style(self->wrong, "error", n_wrong > 0);
}

static void
show_review(CpSummaryBar *self)
{
  const GArray *truth = cp_session_get_truth(self->session);
  const CpMatching *shown = cp_session_get_shown_matching(self->session);

  gtk_widget_set_visible(self->truth_box, truth != NULL);
  if (truth && shown) {
    show_errors(self, shown, truth);
  } else {
    gtk_label_set_text(self->wrong, "–");
    gtk_label_set_text(self->accuracy, _("Accuracy"));
  }
  gtk_revealer_set_reveal_child(self->verdicts_notice, self->offers_solving &&
                                                           cp_session_get_result(self->session) &&
                                                           cp_session_needs_solving(self->session));
}

static void
refresh(CpSummaryBar *self)
{
  const CpFrame *frame = cp_session_get_matched_frame(self->session);
  const CpResult *result = cp_session_get_result(self->session);

  if (frame)
    cp_label_printf(self->conserved, _("%'u of %'u"), frame->edges_conserved,
                    MIN(frame->edges->n_a, frame->edges->n_b));
  else
    gtk_label_set_text(self->conserved, "–");

  if (result) {
    show_result(self, result);
  } else {
    gtk_label_set_text(self->gasm, "–");
    gtk_label_set_text(self->refinement, "–");
    gtk_label_set_text(self->confident, "–");
  }
  gtk_revealer_set_reveal_child(self->unrelated_notice, result && result->unrelated);
  show_review(self);
}

void
cp_summary_bar_offer_solving(CpSummaryBar *self, gboolean offers)
{
  self->offers_solving = offers;
  show_review(self);
}

void
cp_summary_bar_attach(CpSummaryBar *self, CpSession *session)
{
  self->session = session;
  cp_signal_follow(cp_session_get_timeline(session), "changed", refresh, self);
  cp_signal_follow(cp_session_get_timeline(session), "frame-changed", refresh, self);
  cp_signal_follow(session, "review-changed", show_review, self);
  refresh(self);
}

static void
cp_summary_bar_class_init(CpSummaryBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("summary-bar"));
  gtk_widget_class_bind_template_child(widget_class, CpSummaryBar, conserved);
  gtk_widget_class_bind_template_child(widget_class, CpSummaryBar, gasm);
  gtk_widget_class_bind_template_child(widget_class, CpSummaryBar, refinement);
  gtk_widget_class_bind_template_child(widget_class, CpSummaryBar, confident);
  gtk_widget_class_bind_template_child(widget_class, CpSummaryBar, unrelated_notice);
  gtk_widget_class_bind_template_child(widget_class, CpSummaryBar, verdicts_notice);
  gtk_widget_class_bind_template_child(widget_class, CpSummaryBar, truth_box);
  gtk_widget_class_bind_template_child(widget_class, CpSummaryBar, wrong);
  gtk_widget_class_bind_template_child(widget_class, CpSummaryBar, accuracy);
}

static void
cp_summary_bar_init(CpSummaryBar *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
