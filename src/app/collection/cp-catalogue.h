/* Everything that a collection's window works on: the graphs, a query with their ranking against
 * it, and their dendrogram with its cut. Each of those comes from a task, which runs when it is
 * wanted.
 *
 * Signals: "changed", for any task's state or result; "cut-changed"; "query-failed" (const GError
 * *); "pair-chosen" (CpGraph *[2]). */
#pragma once

#include "cp-dendrogram.h"
#include "cp-shelf.h"
#include "cp-task.h"

typedef enum {
  CP_WORK_READING,
  CP_WORK_RANKING,
  CP_WORK_GROUPING,
  CP_N_WORKS,
} CpWork;

typedef struct {
  CpMethod method;
  gboolean use_attributes;
  gboolean ignore_directions;
  gboolean cpu_only;
} CpCatalogueSettings;

#define CP_TYPE_CATALOGUE (cp_catalogue_get_type())
G_DECLARE_FINAL_TYPE(CpCatalogue, cp_catalogue, CP, CATALOGUE, GObject)

/* Of the files and folders; nothing is read until it is wanted. */
CpCatalogue *cp_catalogue_new(const char *const *paths);

/* Starts what is idle on the way to some work. Returns the work that must be waited for, or that
 * same work once it is done. */
CpWork cp_catalogue_pursue(CpCatalogue *self, CpWork work);
CpTask *cp_catalogue_get_task(CpCatalogue *self, CpWork work);

CpCatalogueSettings cp_catalogue_get_settings(CpCatalogue *self);
void cp_catalogue_set_settings(CpCatalogue *self, CpCatalogueSettings settings);
/* With the usual attributes of a pair named, unless it is NULL. */
CpOptions *cp_catalogue_dup_options(CpCatalogue *self, CpGraph *const pair[2]);

/* The query is the first graph until another is chosen. */
void cp_catalogue_set_query(CpCatalogue *self, CpGraph *graph, const char *name);
void cp_catalogue_read_query(CpCatalogue *self, const char *path);
const char *cp_catalogue_get_query_name(CpCatalogue *self);

/* Each is NULL until its task is done. */
CpShelf *cp_catalogue_get_shelf(CpCatalogue *self);
CpGraph *cp_catalogue_get_query(CpCatalogue *self);
const CpHits *cp_catalogue_get_hits(CpCatalogue *self);
CpDendrogram *cp_catalogue_get_dendrogram(CpCatalogue *self);
const CpGroups *cp_catalogue_get_groups(CpCatalogue *self);
const CpComparingReport *cp_catalogue_get_report(CpCatalogue *self, CpWork work);

/* These need a dendrogram. Where ties allow no such count, the cut goes on past it. */
void cp_catalogue_cut_at_height(CpCatalogue *self, double height);
void cp_catalogue_cut_at_count(CpCatalogue *self, guint n_groups);
void cp_catalogue_cut_automatically(CpCatalogue *self);
gboolean cp_catalogue_is_cut_automatically(CpCatalogue *self);

/* Asks for a pair to be opened. */
void cp_catalogue_choose_pair(CpCatalogue *self, CpGraph *a, CpGraph *b);

/* The thumbnails' layouts so far, by graph; it holds a reference to both. */
GHashTable *cp_catalogue_get_layouts(CpCatalogue *self);
