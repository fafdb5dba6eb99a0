/* Uses the controls of any window at random, as a person could: only what is on show and enabled.
 * It draws on the test's own random numbers, and logs what it does. */
#pragma once

#include <gtk/gtk.h>

#define MONKEY_PICK(array) ((array)[g_test_rand_int_range(0, G_N_ELEMENTS(array))])

gboolean monkey_chance(double probability);

/* NULL if the array is empty. */
gpointer monkey_pick(const GPtrArray *array);

/* An open popover, which takes all input, or else NULL. */
GtkWidget *monkey_find_popover(GtkWidget *window);

/* Any control under the root, or any of a type. These return whether there was one. */
gboolean monkey_use_control(GtkWidget *root, GType type);
gboolean monkey_press_shortcut(GtkWidget *window);
