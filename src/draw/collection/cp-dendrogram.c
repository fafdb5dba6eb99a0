#include "cp-dendrogram.h"

#include <math.h>

/* The tree's axis ends on a multiple of this, and the colours span no less. */
#define SCALE_STEP 0.05

static double
find_lowest(const CpMatrix *similarities)
{
  double lowest = 1 - SCALE_STEP;

  for (gsize i = 0; i < similarities->rows; i++)
    for (gsize j = 0; j < i; j++)
      lowest = fmin(lowest, cp_matrix_get(similarities, i, j));
  return lowest;
}

CpDendrogram *
cp_dendrogram_new(CpClustering *clustering, GPtrArray *names)
{
  const CpLinkage *linkage = clustering->linkage;
  double highest = linkage->n_merges > 0 ? linkage->merges[linkage->n_merges - 1].link.weight : 0;
  CpDendrogram dendrogram = {
      clustering,
      g_ptr_array_ref(names),
      g_new(double, linkage->n_items + linkage->n_merges),
      find_lowest(clustering->similarities),
      MIN(SCALE_STEP * (floor(highest / SCALE_STEP) + 1), 1),
  };
  double *centres = dendrogram.centres;

  for (guint place = 0; place < linkage->n_items; place++)
    centres[linkage->order[place]] = place + 0.5;
  for (guint k = 0; k < linkage->n_merges; k++)
    centres[linkage->n_items + k] =
        (centres[linkage->merges[k].left] + centres[linkage->merges[k].right]) / 2;
  return g_atomic_rc_box_dup(sizeof dendrogram, &dendrogram);
}

CpDendrogram *
cp_dendrogram_ref(CpDendrogram *dendrogram)
{
  return g_atomic_rc_box_acquire(dendrogram);
}

static void
dendrogram_clear(gpointer data)
{
  CpDendrogram *dendrogram = data;

  cp_clustering_free(dendrogram->clustering);
  g_ptr_array_unref(dendrogram->names);
  g_free(dendrogram->centres);
}

void
cp_dendrogram_unref(CpDendrogram *dendrogram)
{
  g_atomic_rc_box_release_full(dendrogram, dendrogram_clear);
}

char *
cp_format_similarity(double similarity, int decimals)
{
  if (isnan(similarity))
    return g_strdup("–");
  if (similarity > 0 && similarity < pow(10, -decimals) / 2)
    return g_strdup_printf("<%.*f", decimals, pow(10, -decimals));
  return g_strdup_printf("%.*f", decimals,
                         similarity < 1 ? MIN(similarity, 1 - pow(10, -decimals)) : 1);
}
