/* Writes what a catalogue has found, as the command line does. */
#pragma once

#include "cp-catalogue.h"

typedef enum {
  CP_EXPORT_RANKING,
  CP_EXPORT_GROUPS,
  CP_EXPORT_SIMILARITIES,
  CP_EXPORT_TREE,
} CpCatalogueExportKind;

/* Holds all that it needs, so that another thread may write it. */
typedef struct {
  CpCatalogueExportKind kind;
  char *path;
  CpShelf *shelf;
  GArray *hits;
  CpDendrogram *dendrogram;
  guint *group_of;
} CpCatalogueExport;

/* NULL if the catalogue has no such result now. */
CpCatalogueExport *cp_catalogue_export_new(CpCatalogue *catalogue, CpCatalogueExportKind kind,
                                           const char *path);

/* For a CpJobKind. */
void cp_catalogue_export_write(gpointer export, GCancellable *cancellable, GError **error);
void cp_catalogue_export_free(gpointer export);
