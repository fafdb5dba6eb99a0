/* One graph of a ranking. Its button activates "ranking.use-as-query" with the graph's index. */
#pragma once

#include "cp-catalogue.h"

#include <gtk/gtk.h>

#define CP_TYPE_HIT_ROW (cp_hit_row_get_type())
G_DECLARE_FINAL_TYPE(CpHitRow, cp_hit_row, CP, HIT_ROW, GtkBox)

void cp_hit_row_show(CpHitRow *self, CpCatalogue *catalogue, guint rank);
