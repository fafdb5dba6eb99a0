/* A graph's thumbnail over its name and size. */
#pragma once

#include "cp-catalogue.h"

#include <gtk/gtk.h>

#define CP_TYPE_GRAPH_CARD (cp_graph_card_get_type())
G_DECLARE_FINAL_TYPE(CpGraphCard, cp_graph_card, CP, GRAPH_CARD, GtkBox)

/* The graph and the name may be NULL. The remark, which may be too, follows the size. */
void cp_graph_card_show(CpGraphCard *self, CpCatalogue *catalogue, CpGraph *graph, const char *name,
                        const char *remark);
