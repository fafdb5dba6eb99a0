/* A similarity matrix from a file, for the vertices or the edges of the open graphs. */
#pragma once

#include "cp-session.h"

#include <adwaita.h>

#define CP_TYPE_SIMILARITY_ROW (cp_similarity_row_get_type())
G_DECLARE_FINAL_TYPE(CpSimilarityRow, cp_similarity_row, CP, SIMILARITY_ROW, AdwActionRow)

void cp_similarity_row_attach(CpSimilarityRow *self, CpSession *session, gboolean of_edges);
void cp_similarity_row_load(CpSimilarityRow *self, const char *path);

/* A new reference, or NULL. */
CpMatrix *cp_similarity_row_dup_matrix(CpSimilarityRow *self);
