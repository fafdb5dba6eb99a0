/* Forward checking for the search of one graph in another. Each vertex of the pattern next to a
 * placed one has a domain: the vertices of the host that can still be its image. An image needs as
 * many edges as the vertex, and each edge must lie on as many triangles. */
#pragma once

#include "cp-model.h"

typedef struct {
  const CpGraph *pattern;
  const CpGraph *host;
  guint *image; /* of each vertex of the pattern, or CP_NONE */
  guint64 work; /* entries of lists read so far */
} CpDomains;

/* Places vertices into an empty matching. Triangles are left out if counting them would take more
 * than the work allowed. */
CpDomains *cp_domains_new(const CpModel *model, guint pattern, gboolean induced,
                          CpMatching *matching, guint64 work);
void cp_domains_free(CpDomains *domains);

/* The unplaced vertex with edges that is likeliest to fail, and its images, which last until the
 * next call; or CP_NONE. */
guint cp_domains_choose(CpDomains *domains, CpRandom *random, const guint **images,
                        guint *n_images);

/* FALSE if that leaves some vertices too few images. Either way it stands until undone. */
gboolean cp_domains_place(CpDomains *domains, guint u, guint v);

gsize cp_domains_mark(const CpDomains *domains);
void cp_domains_undo(CpDomains *domains, gsize mark);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpDomains, cp_domains_free)
