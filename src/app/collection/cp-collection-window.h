/* A window on many graphs: their ranking against a query, and their groups. */
#pragma once

#include "cp-catalogue-export.h"
#include "cp-window.h"

#define CP_TYPE_COLLECTION_WINDOW (cp_collection_window_get_type())
G_DECLARE_FINAL_TYPE(CpCollectionWindow, cp_collection_window, CP, COLLECTION_WINDOW,
                     AdwApplicationWindow)

/* Pairs open in the viewer. If that is NULL, has closed or holds unsaved work, a new window takes
 * its place. */
CpCollectionWindow *cp_collection_window_new(GtkApplication *application, CpWindow *viewer,
                                             const char *const *paths);

CpCatalogue *cp_collection_window_get_catalogue(CpCollectionWindow *self);
CpWindow *cp_collection_window_get_viewer(CpCollectionWindow *self); /* may be NULL */

/* Ranking or grouping. Until this is called, the number of graphs decides. */
void cp_collection_window_show(CpCollectionWindow *self, CpWork work);

void cp_collection_window_export(CpCollectionWindow *self, CpCatalogueExportKind kind,
                                 const char *path);
