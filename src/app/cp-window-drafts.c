/* Offering the work that a crash left behind, and warning when there could be none. */
#include "cp-signal.h"
#include "cp-widgets.h"
#include "cp-window-private.h"

#include <glib/gi18n.h>

static void
on_draft_answered(CpWindow *self, const char *response)
{
  if (g_str_equal(response, "restore")) {
    cp_recovery_answer(self->recovery, CP_DRAFT_RESTORE);
    cp_window_set_proofreading(self, TRUE);
  } else {
    cp_recovery_answer(self->recovery,
                       g_str_equal(response, "discard") ? CP_DRAFT_DISCARD : CP_DRAFT_KEEP);
  }
}

static void
on_draft_found(CpWindow *self, const CpDocument *document)
{
  guint n_verdicts = document->options->verdicts->len;
  g_autofree char *body = g_strdup_printf(
      ngettext("Counterpart ended before the work on “%s” and “%s” was saved. It has %u verdict.",
               "Counterpart ended before the work on “%s” and “%s” was saved. It has %u verdicts.",
               n_verdicts),
      document->graphs[CP_SIDE_A]->name, document->graphs[CP_SIDE_B]->name, n_verdicts);

  cp_window_ask(self, _("Restore Unsaved Work?"), body, _("_Later"), "restore", _("_Restore"),
                G_CALLBACK(on_draft_answered));
}

static void
on_draft_failed(CpWindow *self, const GError *error)
{
  g_autofree char *text = g_strdup_printf(_("Your work is intact, but would not survive a crash. "
                                            "Save it, on another disk if this one is full.\n\n%s"),
                                          error->message);

  cp_show_error(GTK_WIDGET(self), _("Could Not Keep a Recovery File"), text);
}

void
cp_window_init_drafts(CpWindow *self)
{
  self->recovery = cp_recovery_new(self->session);
  cp_signal_follow(self->recovery, "found", on_draft_found, self);
  cp_signal_follow(self->recovery, "failed", on_draft_failed, self);
}
