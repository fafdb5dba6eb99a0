/* The similarities of all pairs with their dendrogram, beside the controls of its cut and the two
 * graphs of the cell under the pointer. */
#pragma once

#include "cp-catalogue.h"

#include <gtk/gtk.h>

#define CP_TYPE_GROUPS_PAGE (cp_groups_page_get_type())
G_DECLARE_FINAL_TYPE(CpGroupsPage, cp_groups_page, CP, GROUPS_PAGE, GtkBox)

void cp_groups_page_attach(CpGroupsPage *self, CpCatalogue *catalogue);
void cp_groups_page_fit(CpGroupsPage *self);
