/* The widgets in the columns of the table of pairs. A column is known by how it sorts. */
#pragma once

#include "cp-pair-list.h"

#include <gtk/gtk.h>

GtkWidget *cp_pair_cell_new(CpPairOrder column);
void cp_pair_cell_show(GtkWidget *cell, CpPairOrder column, CpSession *session, const CpPair *pair);

/* Gives a widget the text colour of a pair's status. */
void cp_style_status(GtkWidget *widget, const CpPair *pair);
