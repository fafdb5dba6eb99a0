#pragma once

#include "cp-catalogue-bar.h"
#include "cp-collection-window.h"
#include "cp-groups-page.h"
#include "cp-ranking-page.h"

struct _CpCollectionWindow {
  AdwApplicationWindow parent_instance;
  CpCatalogue *catalogue;
  CpWindow *viewer; /* a weak pointer */
  gboolean is_page_chosen;
  GCancellable *export_job;

  AdwWindowTitle *title;
  AdwToastOverlay *toasts;
  AdwViewStack *pages;
  CpRankingPage *ranking;
  CpGroupsPage *groups;
  CpCatalogueBar *bar;
  GtkWidget *main_button;
  GtkWidget *export_button;
  GtkWidget *method_button;
};

/* That of the page in view. */
CpWork cp_collection_window_get_work(CpCollectionWindow *self);

void cp_collection_window_init_actions(CpCollectionWindow *self);
void cp_collection_window_update_actions(CpCollectionWindow *self);
