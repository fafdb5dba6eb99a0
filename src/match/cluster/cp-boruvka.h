#pragma once

#include "cp-backend.h"
#include "cp-linkage.h"

/* Either the matrix or the list, as cp-linkage.h describes them. */
typedef struct {
  guint n_items;
  CpMatrix *matrix;
  const CpLink *list;
  guint n_links;
} CpDistances;

/* The links of the minimum spanning forest, lightest first: an array of CpLink with a < b. */
GArray *cp_span_forest(CpBackend *backend, const CpDistances *distances, GError **error);
