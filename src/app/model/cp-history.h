/* A stack of steps to undo and redo, which also knows whether any of them is unsaved.
 *
 * Signals: "changed". */
#pragma once

#include <glib-object.h>

typedef struct {
  /* Exchanges what the data holds with what is current, so it both undoes and redoes. */
  void (*swap)(gpointer owner, gpointer data);
  GDestroyNotify free_data;
  gboolean is_work; /* a person's own, which a computer could not make again */
} CpStepKind;

#define CP_TYPE_HISTORY (cp_history_get_type())
G_DECLARE_FINAL_TYPE(CpHistory, cp_history, CP, HISTORY, GObject)

/* Records a change that has been made. Takes the data; the label must be static. */
void cp_history_push(CpHistory *self, const CpStepKind *kind, const char *label, gpointer owner,
                     gpointer data);
void cp_history_undo(CpHistory *self);
void cp_history_redo(CpHistory *self);

/* Forgets every step. */
void cp_history_reset(CpHistory *self, gboolean unsaved);

/* NULL where there is no such step. */
const char *cp_history_get_undo_label(CpHistory *self);
const char *cp_history_get_redo_label(CpHistory *self);

/* The newest step's data, if it is of this kind and more may be folded into it; else NULL. */
gpointer cp_history_get_open_step(CpHistory *self, const CpStepKind *kind);

/* Names the present state, to be passed on once it is safely in a file. */
guint cp_history_begin_saving(CpHistory *self);
gboolean cp_history_remembers(CpHistory *self, guint state); /* not after a reset */
void cp_history_set_saved(CpHistory *self, guint state);

/* Whether anything, or any step that is work, lies between the saved state and the present. */
gboolean cp_history_is_changed(CpHistory *self);
gboolean cp_history_has_unsaved_work(CpHistory *self);
