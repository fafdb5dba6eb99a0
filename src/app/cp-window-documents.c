/* Saving and opening documents, and every question about unsaved work. */
#include "cp-file-chooser.h"
#include "cp-job.h"
#include "cp-signal.h"
#include "cp-widgets.h"
#include "cp-window-private.h"

#include <glib/gi18n.h>

/* What waits for the work to be saved or given up. */
typedef enum {
  THEN_NOTHING,
  THEN_REPLACE,
  THEN_CLOSE,
} Then;

typedef struct {
  char *path;
  CpDocument *document;
  char *stamp;
  guint state;
  Then then;
} DocumentJob;

static void
document_job_free(gpointer data)
{
  DocumentJob *job = data;

  g_free(job->path);
  g_free(job->stamp);
  g_clear_pointer(&job->document, cp_document_free);
  g_free(job);
}

/* Changes whenever the file is written; NULL if there is none. */
static char *
dup_stamp(const char *path)
{
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GFileInfo) info = g_file_query_info(file, G_FILE_ATTRIBUTE_ETAG_VALUE, 0, NULL, NULL);

  return info ? g_strdup(g_file_info_get_etag(info)) : NULL;
}

static void
remember_stamp(CpWindow *self, DocumentJob *job)
{
  g_datalist_set_data_full(&self->stamps, job->path, g_steal_pointer(&job->stamp), g_free);
}

static void
update(CpWindow *self)
{
  const char *path = cp_session_get_path(self->session);
  g_autofree char *name = path ? g_filename_display_basename(path) : g_strdup(_("Counterpart"));
  g_autofree char *title =
      g_strconcat(cp_session_is_unsaved(self->session) ? "• " : "", name, NULL);
  gboolean can_save = cp_session_has_pair(self->session) && !self->save_job;

  adw_window_title_set_title(self->title, title);
  gtk_window_set_title(GTK_WINDOW(self), title);
  cp_window_enable_action(self, "save", can_save);
  cp_window_enable_action(self, "save-as", can_save);
}

static void
write_document(gpointer data, GCancellable *cancellable, GError **error)
{
  DocumentJob *job = data;

  cp_document_save(job->document, TRUE, job->path, error);
  job->stamp = dup_stamp(job->path);
}

static void ask_to_save(CpWindow *self, Then then);

static void
on_saved(gpointer owner, gpointer data, const GError *error)
{
  CpWindow *self = owner;
  DocumentJob *job = data;
  gboolean closes = job->then == THEN_CLOSE || self->closes_after_saving;

  self->closes_after_saving = FALSE;
  update(self);
  if (error) {
    cp_session_answer(self->session, FALSE);
    cp_show_error(owner, _("Could Not Save"), error->message);
    return;
  }
  remember_stamp(self, job);
  cp_session_set_saved(self->session, job->path, job->state);
  cp_window_remember(self, (const char *[]){job->path, NULL});
  if (closes)
    gtk_window_close(owner);
  else if (job->then == THEN_REPLACE &&
           cp_history_has_unsaved_work(cp_session_get_history(self->session)))
    ask_to_save(self, THEN_REPLACE);
  else if (job->then == THEN_REPLACE)
    cp_session_answer(self->session, TRUE);
}

static void
save_then(CpWindow *self, const char *path, Then then)
{
  static const CpJobKind kind = {write_document, on_saved, document_job_free};
  DocumentJob job = {g_strdup(path), cp_session_dup_document(self->session), NULL,
                     cp_history_begin_saving(cp_session_get_history(self->session)), then};

  cp_job_start(&kind, &self->save_job, self, g_memdup2(&job, sizeof job));
  update(self);
}

void
cp_window_save(CpWindow *self, const char *path)
{
  save_then(self, path, THEN_NOTHING);
}

static void
on_path_chosen(gpointer window, const char *const *paths, gpointer then)
{
  if (cp_session_has_pair(CP_WINDOW(window)->session))
    save_then(window, paths[0], GPOINTER_TO_UINT(then));
}

static void
ask_for_path(CpWindow *self, Then then)
{
  const char *path = cp_session_get_path(self->session);
  g_autoptr(GFile) file = path ? g_file_new_for_path(path) : NULL;
  g_autofree char *name = g_strconcat(C_("file name", "match"), "." CP_DOCUMENT_SUFFIX, NULL);
  GtkFileChooser *chooser =
      cp_choose_file(GTK_WIDGET(self), _("Save the Document"), GTK_FILE_CHOOSER_ACTION_SAVE,
                     on_path_chosen, GUINT_TO_POINTER(then));

  if (file)
    gtk_file_chooser_set_file(chooser, file, NULL);
  else
    gtk_file_chooser_set_current_name(chooser, name);
}

/* A file that another window or program has written since may hold other work. */
static void
save_somewhere(CpWindow *self, Then then)
{
  const char *path = cp_session_get_path(self->session);
  g_autofree char *stamp = path ? dup_stamp(path) : NULL;
  gboolean is_foreign = stamp && g_strcmp0(stamp, g_datalist_get_data(&self->stamps, path)) != 0;

  if (is_foreign)
    cp_window_show_toast(self, _("The file may have changed since this work was read from it"));
  if (path && !is_foreign)
    save_then(self, path, then);
  else
    ask_for_path(self, then);
}

static void
save(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  save_somewhere(data, THEN_NOTHING);
}

static void
save_as(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  ask_for_path(data, THEN_NOTHING);
}

static void
on_close_answered(CpWindow *self, const char *response)
{
  if (g_str_equal(response, "save")) {
    save_somewhere(self, THEN_CLOSE);
  } else if (g_str_equal(response, "discard")) {
    cp_history_reset(cp_session_get_history(self->session), FALSE);
    gtk_window_close(GTK_WINDOW(self));
  }
}

static void
on_replace_answered(CpWindow *self, const char *response)
{
  if (g_str_equal(response, "save"))
    save_somewhere(self, THEN_REPLACE);
  else
    cp_session_answer(self->session, g_str_equal(response, "discard"));
}

void
cp_window_ask(CpWindow *self, const char *heading, const char *body, const char *close_label,
              const char *suggested, const char *suggested_label, GCallback on_answered)
{
  AdwMessageDialog *dialog = cp_show_error(GTK_WIDGET(self), heading, body);

  adw_message_dialog_set_response_label(dialog, "close", close_label);
  adw_message_dialog_add_responses(dialog, "discard", _("_Discard"), suggested, suggested_label,
                                   NULL);
  adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_response_appearance(dialog, suggested, ADW_RESPONSE_SUGGESTED);
  adw_message_dialog_set_default_response(dialog, suggested);
  gtk_window_set_focus(GTK_WINDOW(dialog), gtk_window_get_default_widget(GTK_WINDOW(dialog)));
  cp_signal_follow(dialog, "response", on_answered, self);
}

static void
ask_to_save(CpWindow *self, Then then)
{
  cp_window_ask(
      self, _("Save Your Work?"),
      _("Verdicts, notes and other changes that are not saved will be lost."), _("_Cancel"), "save",
      cp_session_get_path(self->session) ? _("_Save") : _("_Save As…"),
      then == THEN_CLOSE ? G_CALLBACK(on_close_answered) : G_CALLBACK(on_replace_answered));
}

static void
on_replacing(CpWindow *self)
{
  ask_to_save(self, THEN_REPLACE);
}

static gboolean
on_close_request(CpWindow *self)
{
  if (self->save_job)
    self->closes_after_saving = TRUE;
  else if (cp_session_is_unsaved(self->session))
    ask_to_save(self, THEN_CLOSE);
  else
    return FALSE;
  return TRUE;
}

static void
show_verdicts(CpWindow *self, const CpDocument *document)
{
  if (document->options->verdicts->len > 0)
    cp_window_set_proofreading(self, TRUE);
}

static void
read_document(gpointer data, GCancellable *cancellable, GError **error)
{
  DocumentJob *job = data;

  job->stamp = dup_stamp(job->path);
  job->document = cp_document_load(job->path, error);
}

static void
on_loaded(gpointer owner, gpointer data, const GError *error)
{
  DocumentJob *job = data;

  if (error) {
    cp_show_error(owner, _("Could Not Open the Document"), error->message);
    return;
  }
  remember_stamp(owner, job);
  cp_session_set_document(CP_WINDOW(owner)->session, job->document, job->path);
  show_verdicts(owner, job->document);
}

void
cp_window_open_document(CpWindow *self, const char *path)
{
  static const CpJobKind kind = {read_document, on_loaded, document_job_free};
  DocumentJob job = {g_canonicalize_filename(path, NULL)};

  cp_job_start(&kind, &self->load_job, self, g_memdup2(&job, sizeof job));
}

void
cp_window_init_documents(CpWindow *self)
{
  static const GActionEntry actions[] = {{"save", save}, {"save-as", save_as}};

  g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
  cp_signal_follow(self->session, "inputs-changed", update, self);
  cp_signal_follow(self->session, "replacing", on_replacing, self);
  cp_signal_follow(cp_session_get_history(self->session), "changed", update, self);
  g_signal_connect(self, "close-request", G_CALLBACK(on_close_request), NULL);
  update(self);
}
