/* Small pieces that several widgets share. All text is plain, never markup. */
#pragma once

#include "cp-frame.h"

#include <adwaita.h>

#define CP_UI(name) CP_RESOURCE_PATH "/" name ".ui"

void cp_label_printf(GtkLabel *label, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A list of facts: a grid of titles with their wrapping texts. A NULL title spans both columns. */
void cp_facts_add(GtkGrid *grid, const char *title, const char *format, ...) G_GNUC_PRINTF(3, 4);
void cp_facts_clear(GtkGrid *grid);

void cp_box_clear(GtkBox *box);

/* A menu or section of ui/menus.ui. All windows share them, since GTK 4.8 never frees a section. */
GMenu *cp_menu_find(const char *id);
void cp_menu_attach(GtkWidget *menu_button, const char *id);

/* For screen readers. */
void cp_widget_set_name(gpointer widget, const char *name);
void cp_widget_set_style(gpointer widget, const char *css_class, gboolean is_set);

/* A message from the library without its asides on command-line options, such as "(--layout)". */
char *cp_message_for_window(const char *message);

/* Returns the dialog, already shown, with a response "close". */
AdwMessageDialog *cp_show_error(GtkWidget *widget, const char *heading, const char *body);

/* Replaces the message on show. The toast is borrowed. */
AdwToast *cp_show_toast(AdwToastOverlay *overlay, const char *text);

/* For a spin button's "output" signal: shows 1e-10 or 0.25 rather than a fixed number of digits. */
gboolean cp_spin_show_short(GtkSpinButton *spin);
