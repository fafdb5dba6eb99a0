/* The foot of a collection's window: how its graphs were compared and on what, with a list of what
 * was left out. */
#pragma once

#include "cp-catalogue.h"

#include <gtk/gtk.h>

#define CP_TYPE_CATALOGUE_BAR (cp_catalogue_bar_get_type())
G_DECLARE_FINAL_TYPE(CpCatalogueBar, cp_catalogue_bar, CP, CATALOGUE_BAR, GtkBox)

void cp_catalogue_bar_show(CpCatalogueBar *self, CpCatalogue *catalogue, CpWork work);
