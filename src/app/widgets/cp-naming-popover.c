#include "cp-naming-popover.h"

#include "cp-signal.h"
#include "cp-widgets.h"

#include <glib/gi18n.h>

struct _CpNamingPopover {
  GtkPopover parent_instance;
  CpSession *session;

  GtkDropDown *side;
  GtkEditable *source;
  GtkEditable *target;
  GtkLabel *problem;
};

G_DEFINE_FINAL_TYPE(CpNamingPopover, cp_naming_popover, GTK_TYPE_POPOVER)

static guint found_signal;

static void
show_problem(CpNamingPopover *self, const char *problem)
{
  gtk_label_set_text(self->problem, problem ? problem : "");
  gtk_widget_set_visible(GTK_WIDGET(self->problem), problem != NULL);
}

static void
on_typed(CpNamingPopover *self)
{
  show_problem(self, NULL);
}

static void
submit(CpNamingPopover *self, gboolean adds)
{
  CpSide side = gtk_drop_down_get_selected(self->side);
  g_autofree char *source = g_strstrip(g_strdup(gtk_editable_get_text(self->source)));
  g_autofree char *target = g_strstrip(g_strdup(gtk_editable_get_text(self->target)));
  CpItem item = cp_what_if_find(self->session, side, source, *target ? target : NULL);

  if (!*source) {
    show_problem(self, _("Give the name of a vertex"));
  } else if (adds && item.index != CP_NONE) {
    show_problem(self, _("The graph has that already"));
  } else if (adds) {
    cp_what_if_add_named(self->session, side, source, *target ? target : NULL);
    gtk_widget_grab_focus(GTK_WIDGET(self->source));
  } else if (item.index == CP_NONE) {
    show_problem(self, item.is_edge ? _("The graph has no such edge")
                                    : _("The graph has no such vertex"));
  } else {
    gtk_popover_popdown(GTK_POPOVER(self));
    g_signal_emit(self, found_signal, 0, &item);
  }
}

static void
on_add(CpNamingPopover *self)
{
  submit(self, TRUE);
}

static void
on_change(CpNamingPopover *self)
{
  submit(self, FALSE);
}

static void
on_shown(CpNamingPopover *self)
{
  show_problem(self, NULL);
  gtk_widget_grab_focus(GTK_WIDGET(self->source));
}

void
cp_naming_popover_attach(CpNamingPopover *self, CpSession *session)
{
  self->session = session;
  g_signal_connect_after(self, "show", G_CALLBACK(on_shown), NULL);
}

static void
cp_naming_popover_class_init(CpNamingPopoverClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

  found_signal = cp_signal_new_with_pointer("found", klass);
  gtk_widget_class_set_template_from_resource(widget_class, CP_UI("naming-popover"));
  gtk_widget_class_bind_template_child(widget_class, CpNamingPopover, side);
  gtk_widget_class_bind_template_child(widget_class, CpNamingPopover, source);
  gtk_widget_class_bind_template_child(widget_class, CpNamingPopover, target);
  gtk_widget_class_bind_template_child(widget_class, CpNamingPopover, problem);
  gtk_widget_class_bind_template_callback(widget_class, on_typed);
  gtk_widget_class_bind_template_callback(widget_class, on_add);
  gtk_widget_class_bind_template_callback(widget_class, on_change);
}

static void
cp_naming_popover_init(CpNamingPopover *self)
{
  gtk_widget_init_template(GTK_WIDGET(self));
}
