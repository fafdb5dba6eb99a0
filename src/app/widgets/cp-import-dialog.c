#include "cp-import-dialog.h"

#include "cp-job.h"
#include "cp-table-preview.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>

#define SHOWN_ROWS 8

/* In the order of the row's list; 0 lets the reader find it. */
static const char separators[] = {0, ',', ';', '\t', ' '};
static const char decimal_marks[] = {0, '.', ','};

struct _CpImportDialog {
  AdwWindow parent_instance;
  CpSession *session; /* owned */
  CpOrigin origins[CP_N_SIDES];
  CpReadOptions *options; /* of the side being asked about */
  const char *path;
  gboolean is_table;
  gboolean filling; /* the rows are being set by us, not by the user */
  GCancellable *job;

  AdwWindowTitle *title;
  GtkLabel *reason;
  GtkWidget *table_group;
  GtkWidget *preview_frame;
  GtkGrid *preview;
  AdwComboRow *direction; /* in the order of CpDirection */
  GtkEditable *encoding;
  AdwComboRow *layout; /* in the order of CpTableLayout, from CP_TABLE_EDGE_LIST */
  AdwComboRow *separator;
  AdwComboRow *decimal_mark;
  GtkSwitch *header;
  GtkWidget *column_group;
  AdwComboRow *source;
  AdwComboRow *target;
  AdwComboRow *weight; /* "Automatic" comes first */
};

G_DEFINE_FINAL_TYPE(CpImportDialog, cp_import_dialog, ADW_TYPE_WINDOW)

typedef struct {
  const char *path;
  CpReadOptions options;
  CpTablePreview *preview;
} PreviewJob;

static void
show_reason(CpImportDialog *self, const char *reason)
{
  g_autofree char *text = cp_message_for_window(reason ? reason : "");

  gtk_label_set_text(self->reason, text);
  gtk_widget_set_visible(GTK_WIDGET(self->reason), reason != NULL);
}

static void
show_cells(CpImportDialog *self, const CpTablePreview *preview)
{
  cp_facts_clear(self->preview);
  for (guint row = 0; row <= MIN(preview->rows->len, SHOWN_ROWS); row++) {
    char **cells = row == 0 ? preview->column_names : g_ptr_array_index(preview->rows, row - 1);

    for (guint column = 0; column < preview->n_columns; column++) {
      GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", cells[column], "xalign", 0.0,
                                      "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 18,
                                      "single-line-mode", TRUE, "hexpand", TRUE, NULL);

      if (row == 0)
        gtk_widget_add_css_class(label, "heading");
      if (preview->layout == CP_TABLE_EDGE_LIST &&
          (column == preview->source_column || column == preview->target_column))
        gtk_widget_add_css_class(label, "accent");
      gtk_grid_attach(self->preview, label, (int)column, (int)row, 1, 1);
    }
  }
}

static void
offer_columns(AdwComboRow *row, const CpTablePreview *preview, const char *first, guint selected)
{
  g_autoptr(GtkStringList) names = gtk_string_list_new((const char *const *)preview->column_names);

  if (first)
    gtk_string_list_splice(names, 0, 0, (const char *[]){first, NULL});
  adw_combo_row_set_model(row, G_LIST_MODEL(names));
  if (selected != CP_NONE)
    adw_combo_row_set_selected(row, selected + (first != NULL));
}

static void
make_preview(gpointer data, GCancellable *cancellable, GError **error)
{
  PreviewJob *job = data;

  job->preview = cp_table_preview_new(job->path, &job->options, cancellable, error);
}

static void
on_previewed(gpointer owner, gpointer data, const GError *error)
{
  CpImportDialog *self = owner;
  const CpTablePreview *preview = ((PreviewJob *)data)->preview;

  gtk_widget_set_visible(self->preview_frame, preview != NULL);
  gtk_widget_set_visible(self->column_group, preview && preview->layout == CP_TABLE_EDGE_LIST);
  if (!preview) {
    show_reason(self, error->message);
    return;
  }
  self->filling = TRUE;
  gtk_widget_show(self->table_group);
  adw_combo_row_set_selected(self->layout, preview->layout - CP_TABLE_EDGE_LIST);
  gtk_switch_set_active(self->header, preview->has_header);
  offer_columns(self->source, preview, NULL, preview->source_column);
  offer_columns(self->target, preview, NULL, preview->target_column);
  offer_columns(self->weight, preview, _("Automatic"), preview->weight_column);
  show_cells(self, preview);
  self->filling = FALSE;
}

static void
preview_job_free(gpointer data)
{
  g_clear_pointer(&((PreviewJob *)data)->preview, cp_table_preview_free);
  g_free(data);
}

static void
request_preview(CpImportDialog *self)
{
  static const CpJobKind kind = {make_preview, on_previewed, preview_job_free};
  PreviewJob job = {self->path, *self->options};

  if (self->is_table)
    cp_job_start(&kind, &self->job, self, g_memdup2(&job, sizeof job));
}

static const char *
name_column(guint number)
{
  g_autofree char *name = g_strdup_printf("%u", number);

  return number > 0 ? g_intern_string(name) : NULL;
}

static void
read_columns(CpImportDialog *self, gboolean chosen)
{
  CpReadOptions *options = self->options;

  options->source_column = name_column(chosen ? adw_combo_row_get_selected(self->source) + 1 : 0);
  options->target_column = name_column(chosen ? adw_combo_row_get_selected(self->target) + 1 : 0);
  options->weight_column = name_column(chosen ? adw_combo_row_get_selected(self->weight) : 0);
}

/* Whatever is on show counts as chosen, since the user has seen it. */
static void
read_rows(CpImportDialog *self)
{
  CpReadOptions *options = self->options;
  const char *encoding = gtk_editable_get_text(self->encoding);

  options->direction = adw_combo_row_get_selected(self->direction);
  options->encoding = *encoding ? g_intern_string(encoding) : NULL;
  if (!gtk_widget_get_visible(self->table_group))
    return;
  options->layout = CP_TABLE_EDGE_LIST + adw_combo_row_get_selected(self->layout);
  options->header = gtk_switch_get_active(self->header) ? CP_HEADER_PRESENT : CP_HEADER_ABSENT;
  options->separator = separators[adw_combo_row_get_selected(self->separator)];
  options->decimal_mark = decimal_marks[adw_combo_row_get_selected(self->decimal_mark)];
  read_columns(self,
               options->layout == CP_TABLE_EDGE_LIST && gtk_widget_get_visible(self->column_group));
}

static void
on_choice_changed(CpImportDialog *self, GParamSpec *property, gpointer row)
{
  if (self->filling || !self->options)
    return;
  read_rows(self);
  if (row == self->separator || row == self->layout)
    read_columns(self, FALSE);
  show_reason(self, NULL);
  request_preview(self);
}

static void
read_file(GtkWidget *widget, const char *action, GVariant *parameter)
{
  CpImportDialog *self = CP_IMPORT_DIALOG(widget);

  read_rows(self);
  cp_session_open(self->session, self->origins);
  gtk_window_destroy(GTK_WINDOW(self));
}

static void
select_character(AdwComboRow *row, const char *choices, gsize n_choices, char character)
{
  const char *found = memchr(choices, character, n_choices);

  adw_combo_row_set_selected(row, found ? found - choices : 0);
}

GtkWindow *
cp_import_dialog_new(GtkWindow *parent, CpSession *session, const CpOrigin origins[CP_N_SIDES],
                     CpSide side, gboolean is_table, const char *reason)
{
  CpImportDialog *self = g_object_new(CP_TYPE_IMPORT_DIALOG, "transient-for", parent, NULL);
  const CpReadOptions *options = &origins[side].options;
  g_autofree char *name = g_filename_display_basename(origins[side].path);

  adw_window_title_set_subtitle(self->title, name);
  adw_combo_row_set_selected(self->direction, options->direction);
  gtk_editable_set_text(self->encoding, options->encoding ? options->encoding : "");
  select_character(self->separator, separators, sizeof separators, options->separator);
  select_character(self->decimal_mark, decimal_marks, sizeof decimal_marks, options->decimal_mark);
  show_reason(self, reason);
  if (!is_table)
    gtk_window_set_default_size(GTK_WINDOW(self), 460, -1);

  self->session = g_object_ref(session);
  memcpy(self->origins, origins, sizeof self->origins);
  self->options = &self->origins[side].options;
  self->path = origins[side].path;
  self->is_table = is_table;
  request_preview(self);
  return GTK_WINDOW(self);
}

static void
cp_import_dialog_dispose(GObject *object)
{
  CpImportDialog *self = CP_IMPORT_DIALOG(object);

  self->options = NULL;
  cp_job_cancel(&self->job);
  g_clear_object(&self->session);
  G_OBJECT_CLASS(cp_import_dialog_parent_class)->dispose(object);
}

static void
cp_import_dialog_class_init(CpImportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  G_OBJECT_CLASS(klass)->dispose = cp_import_dialog_dispose;
  gtk_widget_class_install_action(widget_class, "import.read", NULL, read_file);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("import-dialog"));
  gtk_widget_class_bind_template_child(widget_class, CpImportDialog, title);
  gtk_widget_class_bind_template_child(widget_class, CpImportDialog, reason);
  gtk_widget_class_bind_template_child(widget_class, CpImportDialog, table_group);
  gtk_widget_class_bind_template_child(widget_class, CpImportDialog, preview_frame);
  gtk_widget_class_bind_template_child(widget_class, CpImportDialog, preview);
  gtk_widget_class_bind_template_child(widget_class, CpImportDialog, direction);
  gtk_widget_class_bind_template_child(widget_class, CpImportDialog, encoding);
  gtk_widget_class_bind_template_child(widget_class, CpImportDialog, layout);
  gtk_widget_class_bind_template_child(widget_class, CpImportDialog, separator);
  gtk_widget_class_bind_template_child(widget_class, CpImportDialog, decimal_mark);
  gtk_widget_class_bind_template_child(widget_class, CpImportDialog, header);
  gtk_widget_class_bind_template_child(widget_class, CpImportDialog, column_group);
  gtk_widget_class_bind_template_child(widget_class, CpImportDialog, source);
  gtk_widget_class_bind_template_child(widget_class, CpImportDialog, target);
  gtk_widget_class_bind_template_child(widget_class, CpImportDialog, weight);
  gtk_widget_class_bind_template_callback(widget_class, on_choice_changed);
}

static void
cp_import_dialog_init(CpImportDialog *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
