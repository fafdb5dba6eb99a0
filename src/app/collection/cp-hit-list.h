/* A catalogue's ranking as a GListModel, narrowed to the names that hold a text. */
#pragma once

#include "cp-catalogue.h"

#define CP_TYPE_HIT_LIST (cp_hit_list_get_type())
G_DECLARE_FINAL_TYPE(CpHitList, cp_hit_list, CP, HIT_LIST, GObject)

/* The text is sought in any letter case. Only the change in length is reported, so that a view
 * keeps its widgets: show its rows afresh. */
void cp_hit_list_fill(CpHitList *self, CpCatalogue *catalogue, const char *text);

/* The index among the hits of what a row shows. */
guint cp_hit_list_get_rank(CpHitList *self, guint row);
