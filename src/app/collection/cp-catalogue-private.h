#pragma once

#include "cp-catalogue.h"

struct _CpCatalogue {
  GObject parent_instance;
  GStrv paths;
  CpCatalogueSettings settings;
  CpTask *tasks[CP_N_WORKS];
  gboolean is_resetting;
  CpShelf *shelf;
  GHashTable *layouts;

  CpGraph *query;
  char *query_name;
  char *query_path; /* if it has a file of its own, which is read again with the collection */
  GCancellable *query_job;
  CpHits *hits;

  CpDendrogram *dendrogram;
  CpGroups *groups;
  gboolean is_cut_automatically;
};
