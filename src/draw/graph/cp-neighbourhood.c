#include "cp-neighbourhood.h"

#include "cp-ranking.h"

#include <math.h>

/* The ring is an upright ellipse, like the panes. */
#define RING_WIDTH 0.72
/* With more places than this, every other one lies further in. */
#define MAX_SINGLE_RING 48

typedef struct {
  guint pair[CP_N_SIDES]; /* CP_NONE for a side where it is not a neighbour */
  double weight;
} Place;

/* Each neighbour's strongest edge with the centre; NAN for the other vertices. */
static double *
weigh_neighbours(const CpGraph *graph, const CpStyling *styling, guint centre)
{
  const CpAdjacency *directions[] = {&graph->out, &graph->in};
  double *weights = g_new(double, graph->n_vertices + 1);

  for (guint u = 0; u < graph->n_vertices; u++)
    weights[u] = NAN;
  for (guint d = 0; d < G_N_ELEMENTS(directions) && centre != CP_NONE; d++) {
    for (guint i = directions[d]->start[centre]; i < directions[d]->start[centre + 1]; i++) {
      guint v = directions[d]->neighbour[i];
      double weight = styling->weights ? fabs(styling->weights[directions[d]->edge[i]]) : NAN;

      if (v != centre && !(weight < styling->min_weight))
        weights[v] = fmax(weights[v], isfinite(weight) ? weight : 0);
    }
  }
  return weights;
}

static GArray *
list_places(const CpComparison *self)
{
  GArray *places = g_array_new(FALSE, FALSE, sizeof(Place));
  double *weights[CP_N_SIDES];

  for (CpSide side = 0; side < CP_N_SIDES; side++)
    weights[side] = weigh_neighbours(self->subject.graphs[side], self->stylings[side],
                                     self->subject.selected[side]);
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    CpSide other = CP_OTHER_SIDE(side);

    for (guint u = 0; u < self->subject.graphs[side]->n_vertices; u++) {
      guint partner = cp_matching_get_partners(self->frame->vertices, side)[u];
      gboolean shared = partner != CP_NONE && !isnan(weights[other][partner]);
      Place place = {.weight = fmax(weights[side][u], shared ? weights[other][partner] : 0)};

      place.pair[side] = u;
      place.pair[other] = shared ? partner : CP_NONE;
      if (!isnan(weights[side][u]) && !(shared && side == CP_SIDE_B))
        g_array_append_val(places, place);
    }
  }
  g_free(weights[CP_SIDE_A]);
  g_free(weights[CP_SIDE_B]);
  return places;
}

static guint *
rank_places(const GArray *places, double heaviest)
{
  g_autofree double *keys = g_new(double, places->len);

  for (guint i = 0; i < places->len; i++) {
    const Place *place = &g_array_index(places, Place, i);

    keys[i] = 4 * (place->pair[CP_SIDE_A] != CP_NONE) + 2 * (place->pair[CP_SIDE_B] != CP_NONE) +
              place->weight / heaviest;
  }
  return cp_rank_descending(keys, places->len);
}

void
cp_comparison_keep_neighbourhoods(CpComparison *self)
{
  g_autoptr(GArray) places = list_places(self);
  double heaviest = G_MINDOUBLE;

  for (guint i = 0; i < places->len; i++)
    heaviest = MAX(heaviest, g_array_index(places, Place, i).weight);

  g_autofree guint *order = rank_places(places, heaviest);
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    g_autoptr(CpLayout) whole = self->layouts[side];
    CpLayout *layout = self->layouts[side] = cp_layout_copy(whole);
    CpStyling *styling = self->stylings[side];
    g_autofree float *sizes = styling->sizes;

    layout->extent = (CpPoint){RING_WIDTH + 0.12, 1};
    layout->spacing = MIN(2.4 / MAX(places->len, 1), 0.3);
    layout->tray = (cairo_rectangle_t){0};
    styling->sizes = g_new0(float, layout->n_vertices + 1);
    styling->centre = self->subject.selected[side];
    styling->centre_weight = heaviest;
    if (styling->centre != CP_NONE) {
      layout->points[styling->centre] = (CpPoint){0, 0};
      styling->sizes[styling->centre] = sizes ? sizes[styling->centre] : 1.3F;
    }
    for (guint i = 0; i < places->len; i++) {
      guint u = g_array_index(places, Place, order[i]).pair[side];
      double angle = 2 * G_PI * (i + 0.25) / places->len;
      double radius = places->len > MAX_SINGLE_RING && i % 2 ? 0.39 : 0.5;

      if (u != CP_NONE) {
        layout->points[u] = (CpPoint){RING_WIDTH * radius * sin(angle), -radius * cos(angle)};
        styling->sizes[u] = sizes ? sizes[u] : 1;
      }
    }
  }
}
