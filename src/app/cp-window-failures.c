/* What is said, and offered, when graphs cannot be opened, laid out or matched. */
#include "cp-error.h"
#include "cp-import-dialog.h"
#include "cp-signal.h"
#include "cp-widgets.h"
#include "cp-window-private.h"

#include <glib/gi18n.h>

#define FAILURE_KEY "cp-failure"

static void
on_way_out_chosen(CpWindow *self, const char *response, GObject *dialog)
{
  CpFailure *failure = g_object_get_data(dialog, FAILURE_KEY);
  CpOrigin *origins = failure->origins;

  if (g_str_equal(response, "close"))
    return;
  if (g_str_equal(response, "read-as")) {
    gtk_window_present(
        cp_import_dialog_new(GTK_WINDOW(self), self->session, origins, failure->side, TRUE, NULL));
    return;
  }
  if (g_str_equal(response, "alone")) {
    cp_session_open_alone(self->session, origins);
    return;
  }

  gboolean directed = g_str_equal(response, "directed");
  CpSide side = directed ? failure->side : CP_OTHER_SIDE(failure->side);
  if (!cp_window_include_side(self, origins, side))
    return;
  origins[side].options.direction = directed ? CP_DIRECTION_DIRECTED : CP_DIRECTION_UNDIRECTED;
  cp_session_open(self->session, origins);
}

static AdwMessageDialog *
offer_ways_out(CpWindow *self, const char *heading, const CpFailure *failure)
{
  AdwMessageDialog *dialog = cp_show_error(GTK_WIDGET(self), heading, failure->error->message);
  CpFailure *kept = g_memdup2(failure, sizeof *failure);

  kept->error = NULL;
  g_object_set_data_full(G_OBJECT(dialog), FAILURE_KEY, kept, g_free);
  cp_signal_follow(dialog, "response", on_way_out_chosen, self);
  return dialog;
}

static void
on_direction_failure(CpWindow *self, const CpFailure *failure)
{
  AdwMessageDialog *dialog = offer_ways_out(self, _("Only One Graph Is Directed"), failure);

  adw_message_dialog_set_response_label(dialog, "close", _("_Cancel"));
  if (!failure->origins[CP_SIDE_A].path || !failure->origins[CP_SIDE_B].path)
    adw_message_dialog_add_response(dialog, "alone", _("Close the _Other Graph"));
  if (!failure->direction_stated)
    adw_message_dialog_add_response(dialog, "directed", _("Read Both as _Directed"));
  adw_message_dialog_add_response(dialog, "undirected", _("_Ignore Directions"));
}

static void
on_read_failure(CpWindow *self, const CpFailure *failure)
{
  const GError *error = failure->error;

  if (g_error_matches(error, CP_ERROR, CP_ERROR_AMBIGUOUS) &&
      !failure->origins[failure->side].options.vertex_table) {
    gtk_window_present(cp_import_dialog_new(GTK_WINDOW(self), self->session, failure->origins,
                                            failure->side, TRUE, error->message));
    return;
  }

  AdwMessageDialog *dialog = offer_ways_out(self, _("Could Not Open the File"), failure);
  if (g_error_matches(error, CP_ERROR, CP_ERROR_FORMAT) &&
      !failure->origins[failure->side].is_example)
    adw_message_dialog_add_response(dialog, "read-as", _("_Read As…"));
}

static void
on_failed(CpWindow *self, const CpFailure *failure)
{
  if (failure->kind == CP_FAILURE_READ) {
    on_read_failure(self, failure);
  } else if (failure->kind == CP_FAILURE_DIRECTION) {
    on_direction_failure(self, failure);
  } else if (failure->kind == CP_FAILURE_MATCH) {
    cp_show_error(GTK_WIDGET(self), _("Could Not Match the Graphs"), failure->error->message);
  } else if (!self->told_of_layout_failure) {
    self->told_of_layout_failure = TRUE;
    cp_window_show_toast(self, failure->error->message);
  }
}

void
cp_window_init_failures(CpWindow *self)
{
  cp_signal_follow(self->session, "failed", on_failed, self);
}
