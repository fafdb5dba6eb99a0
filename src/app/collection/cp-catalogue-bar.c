#include "cp-catalogue-bar.h"

#include "cp-widgets.h"

#include <glib/gi18n.h>

/* Of each kind; a label with many more would be slow to lay out. */
#define MAX_LISTED 100

struct _CpCatalogueBar {
  GtkBox parent_instance;
  GtkLabel *summary;
  GtkWidget *notes_button;
  AdwButtonContent *notes_title;
  GtkLabel *notes;
};

G_DEFINE_FINAL_TYPE(CpCatalogueBar, cp_catalogue_bar, GTK_TYPE_BOX)

static char *
join_attributes(const CpComparingReport *report)
{
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);

  g_ptr_array_extend(names, report->vertex_attributes, NULL, NULL);
  g_ptr_array_extend(names, report->edge_attributes, NULL, NULL);
  return names->len > 0 ? g_strjoinv(", ", (char **)names->pdata) : NULL;
}

static void
show_summary(CpCatalogueBar *self, CpMethod method, const CpComparingReport *report)
{
  g_autofree char *names = report ? join_attributes(report) : NULL;
  g_autoptr(GString) text =
      g_string_new(method == CP_METHOD_GASM ? _("GASM alone") : _("GASM and refinement"));

  if (names)
    g_string_append_printf(text, _(" · using %s"), names);
  else if (report)
    g_string_append(text, _(" · structure only"));
  if (report && report->device)
    g_string_append_printf(text, " · %s", report->device);
  gtk_label_set_text(self->summary, text->str);
}

static void
add_paragraph(GString *text, const char *paragraph)
{
  g_autofree char *plain = cp_message_for_window(paragraph);

  g_string_append_printf(text, "%s%s", text->len > 0 ? "\n\n" : "", plain);
}

static void
add_rest(GString *text, guint n_listed)
{
  guint n = n_listed - MAX_LISTED;

  if (n_listed > MAX_LISTED)
    g_string_append_printf(g_string_append(text, "\n\n"),
                           ngettext("And %'u more.", "And %'u more.", n), n);
}

static void
list_misfits(GString *text, const CpShelf *shelf, const GArray *misfits)
{
  for (guint i = 0; i < MIN(misfits->len, MAX_LISTED); i++) {
    const CpMisfit *misfit = &g_array_index(misfits, CpMisfit, i);
    g_autofree char *line =
        g_strdup_printf(_("“%s” was not compared: %s"),
                        cp_shelf_get_entry(shelf, misfit->graph)->graph->name, misfit->reason);

    add_paragraph(text, line);
  }
  add_rest(text, misfits->len);
}

static void
list_passed_over(GString *text, const GPtrArray *names)
{
  for (guint i = 0; i < MIN(names->len, MAX_LISTED); i++) {
    g_autofree char *name = g_path_get_basename(names->pdata[i]);
    g_autofree char *line = g_strdup_printf(_("“%s” does not look like a graph."), name);

    add_paragraph(text, line);
  }
  add_rest(text, names->len);
}

static void
show_notes(CpCatalogueBar *self, const CpShelf *shelf, const CpComparingReport *report)
{
  const GPtrArray *skipped = shelf->collection->skipped;
  guint n_left_out = skipped->len + (report ? report->misfits->len : 0);
  g_autoptr(GString) text = g_string_new(NULL);
  g_autofree char *title =
      n_left_out > 0
          ? g_strdup_printf(ngettext("%'u Skipped", "%'u Skipped", n_left_out), n_left_out)
          : g_strdup(_("Notes"));

  for (guint i = 0; report && i < report->notes->len; i++)
    add_paragraph(text, report->notes->pdata[i]);
  for (guint i = 0; i < MIN(skipped->len, MAX_LISTED); i++)
    add_paragraph(text, ((const CpSkipped *)skipped->pdata[i])->reason);
  add_rest(text, skipped->len);
  if (report)
    list_misfits(text, shelf, report->misfits);
  list_passed_over(text, shelf->collection->passed_over);
  if (cp_shelf_count(shelf) == 0 && text->len == 0)
    add_paragraph(text, _("There are no files to read."));

  gtk_label_set_text(self->notes, text->str);
  g_object_set(self->notes_title, "label", title, "icon-name",
               n_left_out > 0 || (report && report->notes->len > 0) ? "dialog-warning-symbolic"
                                                                    : "dialog-information-symbolic",
               NULL);
  gtk_widget_set_visible(self->notes_button, text->len > 0);
}

void
cp_catalogue_bar_show(CpCatalogueBar *self, CpCatalogue *catalogue, CpWork work)
{
  const CpComparingReport *report = cp_catalogue_get_report(catalogue, work);

  show_summary(self, cp_catalogue_get_settings(catalogue).method, report);
  if (cp_catalogue_get_shelf(catalogue))
    show_notes(self, cp_catalogue_get_shelf(catalogue), report);
  else
    gtk_widget_set_visible(self->notes_button, FALSE);
}

static void
cp_catalogue_bar_class_init(CpCatalogueBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("catalogue-bar"));
  gtk_widget_class_bind_template_child(widget_class, CpCatalogueBar, summary);
  gtk_widget_class_bind_template_child(widget_class, CpCatalogueBar, notes_button);
  gtk_widget_class_bind_template_child(widget_class, CpCatalogueBar, notes_title);
  gtk_widget_class_bind_template_child(widget_class, CpCatalogueBar, notes);
}

static void
cp_catalogue_bar_init(CpCatalogueBar *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
