/* The table of pairs, with its search, its filter and the proofreader's progress. */
#pragma once

#include "cp-session.h"

#include <gtk/gtk.h>

#define CP_TYPE_PAIR_TABLE (cp_pair_table_get_type())
G_DECLARE_FINAL_TYPE(CpPairTable, cp_pair_table, CP, PAIR_TABLE, GtkBox)

void cp_pair_table_attach(CpPairTable *self, CpSession *session);

/* Selects the row so many steps from the selected one, or from where that last was. */
void cp_pair_table_step(CpPairTable *self, int steps);

/* By the next column, or by the same one the other way. */
void cp_pair_table_sort(CpPairTable *self, gboolean reverses);

void cp_pair_table_focus_rows(CpPairTable *self);
void cp_pair_table_focus_search(CpPairTable *self);
