#include "cp-embed.h"

#include "cp-domains.h"

#include <stdlib.h>

/* The work that one image of the first vertex may take in the first try, for each edge of the
 * pattern. It is bounded so that a hopeless image cannot hide the others, and grows from try to
 * try. */
#define FIRST_SHARE 500
#define TRIES 8

typedef struct {
  guint vertex;
  guint first_option; /* in the stack of options */
  gsize mark;         /* of the domains, before the vertex was placed */
} Level;

typedef struct {
  guint image;
  float score;
} Option;

typedef struct {
  const CpModel *model;
  guint side;
  CpDomains *domains;
  CpRandom *random;
  GArray *levels;  /* a stack of Level */
  GArray *options; /* a stack of Option: each level's untried images, the best last */
} Search;

typedef enum {
  FOUND,
  IMPOSSIBLE,
  GAVE_UP,
} Ending;

/* For every degree, the host needs as many vertices of at least that degree as the pattern has. */
static gboolean
degrees_fit(const CpGraph *pattern, const CpGraph *host)
{
  gsize n_degrees = 2 * (gsize)host->n_vertices;
  g_autofree int *spare = g_new0(int, n_degrees);
  int total = 0;

  for (guint u = 0; u < pattern->n_vertices; u++)
    spare[cp_graph_degree(pattern, u)]--;
  for (guint v = 0; v < host->n_vertices; v++)
    spare[cp_graph_degree(host, v)]++;
  for (gsize degree = n_degrees; degree-- > 0 && total >= 0;)
    total += spare[degree];
  return total >= 0;
}

guint
cp_embed_find_pattern(const CpModel *model)
{
  for (guint side = 0; side < 2; side++) {
    const CpGraph *pattern = model->side[side].graph;
    const CpGraph *host = model->side[!side].graph;

    if (pattern->n_edges > 0 && pattern->n_vertices <= host->n_vertices &&
        pattern->n_edges <= host->n_edges && degrees_fit(pattern, host))
      return side;
  }
  return CP_NONE;
}

/* The model's liking for a pair that fits what is placed. */
static float
score_pair(const Search *search, guint u, guint v)
{
  const CpDomains *domains = search->domains;
  gboolean is_a = search->side == CP_A;
  float score = cp_model_affinity(search->model, is_a ? u : v, is_a ? v : u);

  for (guint way = 0;
       !cp_model_edges_are_alike(search->model) && way < cp_graph_count_ways(domains->pattern);
       way++) {
    const CpAdjacency *rows = cp_graph_way(domains->pattern, way);

    for (guint i = rows->start[u]; i < rows->start[u + 1]; i++) {
      guint image = domains->image[rows->neighbour[i]];
      guint e = rows->edge[i];
      guint f =
          image == CP_NONE ? CP_NONE : cp_graph_find_edge_by_way(domains->host, way, v, image);

      if (f != CP_NONE)
        score += cp_model_gain(search->model, is_a ? e : f, is_a ? f : e);
    }
  }
  return score;
}

static int
best_last(const void *first, const void *second)
{
  float x = ((const Option *)first)->score;
  float y = ((const Option *)second)->score;

  return (x > y) - (x < y);
}

/* Opens a level for the next vertex; FALSE if all are placed. */
static gboolean
descend(Search *search)
{
  const guint *images = NULL;
  guint n_images = 0;
  guint u = cp_domains_choose(search->domains, search->random, &images, &n_images);
  Level level = {u, search->options->len, cp_domains_mark(search->domains)};

  if (u == CP_NONE)
    return FALSE;
  for (guint i = 0; i < n_images; i++) {
    Option option = {images[i],
                     score_pair(search, u, images[i]) + (float)cp_random_uniform(search->random)};

    g_array_append_val(search->options, option);
  }
  if (n_images > 1)
    qsort(&g_array_index(search->options, Option, level.first_option), n_images, sizeof(Option),
          best_last);
  search->domains->work += 30 * (guint64)n_images;
  g_array_append_val(search->levels, level);
  return TRUE;
}

static Ending
backtrack(Search *search, guint64 share, guint64 limit, GCancellable *cancellable)
{
  CpDomains *domains = search->domains;
  guint64 root_limit = 0;
  Ending failure = IMPOSSIBLE;

  descend(search);
  while (search->levels->len > 0) {
    Level level = g_array_index(search->levels, Level, search->levels->len - 1);

    cp_domains_undo(domains, level.mark);
    if (search->levels->len == 1)
      root_limit = domains->work + share;
    if (domains->work > MIN(limit, root_limit) || g_cancellable_is_cancelled(cancellable)) {
      g_array_set_size(search->options, level.first_option);
      failure = GAVE_UP;
    }
    if (search->options->len == level.first_option) {
      g_array_set_size(search->levels, search->levels->len - 1);
      continue;
    }

    guint image = g_array_index(search->options, Option, search->options->len - 1).image;
    g_array_set_size(search->options, search->options->len - 1);
    if (cp_domains_place(domains, level.vertex, image) && !descend(search))
      return FOUND;
  }
  return failure;
}

CpMatching *
cp_embed(const CpModel *model, guint pattern, gboolean induced, guint64 work, CpRandom *random,
         GCancellable *cancellable)
{
  g_autoptr(CpMatching) matching =
      cp_matching_new(model->problem->a->n_vertices, model->problem->b->n_vertices);
  g_autoptr(CpDomains) domains = cp_domains_new(model, pattern, induced, matching, work);
  g_autoptr(GArray) levels = g_array_new(FALSE, FALSE, sizeof(Level));
  g_autoptr(GArray) options = g_array_new(FALSE, FALSE, sizeof(Option));
  Search search = {model, pattern, domains, random, levels, options};
  guint64 share = FIRST_SHARE * (guint64)domains->pattern->n_edges;
  Ending ending = GAVE_UP;

  for (; ending == GAVE_UP && domains->work < work && !g_cancellable_is_cancelled(cancellable);
       share += share / 2)
    ending = backtrack(&search, share, MIN(work, domains->work + work / TRIES), cancellable);
  return ending == FOUND ? g_steal_pointer(&matching) : NULL;
}
