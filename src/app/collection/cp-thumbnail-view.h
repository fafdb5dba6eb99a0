/* A small picture of a graph, as large as the widget's size request. It is laid out and painted off
 * the main thread, a few at a time and those in view first. */
#pragma once

#include "cp-graph.h"

#include <gtk/gtk.h>

#define CP_TYPE_THUMBNAIL_VIEW (cp_thumbnail_view_get_type())
G_DECLARE_FINAL_TYPE(CpThumbnailView, cp_thumbnail_view, CP, THUMBNAIL_VIEW, GtkWidget)

/* The layouts are as cp_catalogue_get_layouts() gives them. Both are NULL for no picture. */
void cp_thumbnail_view_show(CpThumbnailView *self, CpGraph *graph, GHashTable *layouts);

gboolean cp_thumbnail_view_is_painted(CpThumbnailView *self);

/* Its numbers of atoms and bonds, or of vertices and edges. */
char *cp_graph_dup_size_text(const CpGraph *graph);
