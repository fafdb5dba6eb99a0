/* The query, beside the collection's graphs from the most like it to the least. */
#pragma once

#include "cp-catalogue.h"

#include <gtk/gtk.h>

#define CP_TYPE_RANKING_PAGE (cp_ranking_page_get_type())
G_DECLARE_FINAL_TYPE(CpRankingPage, cp_ranking_page, CP, RANKING_PAGE, GtkBox)

void cp_ranking_page_attach(CpRankingPage *self, CpCatalogue *catalogue);
void cp_ranking_page_focus_search(CpRankingPage *self);
