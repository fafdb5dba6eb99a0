#include "cp-differences.h"

#include "cp-grid.h"

#include <math.h>

/* The opacity of the weakest edge. */
#define FAINTEST 0.35
#define VEIL_OPACITY 0.8

/* Edges that share a bin mix their colours, and the strongest gives the opacity. */
typedef struct {
  CpColor color;
  float ink;
  float opacity;
} Bin;

typedef struct {
  double mean;
  double largest;
} Weighing;

CpDifferences *
cp_differences_copy(const CpDifferences *differences)
{
  cp_comparison_ref(differences->comparison);
  return g_memdup2(differences, sizeof *differences);
}

void
cp_differences_free(CpDifferences *differences)
{
  cp_comparison_unref(differences->comparison);
  g_free(differences);
}

static guint
count_places(const CpComparison *comparison)
{
  const CpMatching *matching = comparison->frame->vertices;

  return matching->n_a + matching->n_b - cp_matching_count_pairs(matching);
}

static guint
get_place(const CpComparison *comparison, guint n_places, CpSide side, guint u)
{
  const CpMatching *matching = comparison->frame->vertices;

  return comparison->order->place_of[side][u] +
         (side == CP_SIDE_B && matching->of_b[u] == CP_NONE ? n_places - matching->n_b : 0);
}

static void
get_pair(const CpComparison *comparison, guint place, guint pair[CP_N_SIDES])
{
  const CpMatching *matching = comparison->frame->vertices;

  if (place < matching->n_a) {
    pair[CP_SIDE_A] = comparison->order->vertex_at[CP_SIDE_A][place];
    pair[CP_SIDE_B] = matching->of_a[pair[CP_SIDE_A]];
  } else {
    pair[CP_SIDE_A] = CP_NONE;
    pair[CP_SIDE_B] =
        comparison->order->vertex_at[CP_SIDE_B][place + matching->n_b - count_places(comparison)];
  }
}

CpViewport
cp_differences_fit(const CpDifferences *differences, double width, double height)
{
  guint n = count_places(differences->comparison);

  return cp_grid_fit(n, n, &differences->font, 2, width, height);
}

gboolean
cp_differences_pick(const CpDifferences *differences, const CpViewport *view, CpPoint at,
                    guint row[CP_N_SIDES], guint column[CP_N_SIDES])
{
  guint n = count_places(differences->comparison);
  CpCell cell;

  if (!cp_grid_pick(view, n, n, at, &cell))
    return FALSE;
  get_pair(differences->comparison, cell.row, row);
  get_pair(differences->comparison, cell.column, column);
  return TRUE;
}

/* 1 where there is none. */
static double
get_weight(const CpStyling *styling, guint e)
{
  return styling->weights && isfinite(styling->weights[e]) ? fabs(styling->weights[e]) : 1;
}

static Weighing
weigh(const CpComparison *comparison, CpSide side)
{
  guint n_edges = comparison->subject.graphs[side]->n_edges;
  Weighing weighing = {G_MINDOUBLE, G_MINDOUBLE};

  for (guint e = 0; e < n_edges; e++) {
    weighing.mean += get_weight(comparison->stylings[side], e) / n_edges;
    weighing.largest = fmax(weighing.largest, get_weight(comparison->stylings[side], e));
  }
  return weighing;
}

/* Weights count as multiples of their own graph's mean, since the graphs may differ in units. A
 * shared edge is drawn once, from A, unless it is too weak in both. */
static Bin
color_edge(const CpDifferences *differences, const Weighing weighings[CP_N_SIDES], CpSide side,
           guint e)
{
  const CpComparison *comparison = differences->comparison;
  const CpPalette *palette = differences->palette;
  guint edges[CP_N_SIDES];
  double weights[CP_N_SIDES] = {0, 0};
  double strength = -1;

  edges[side] = e;
  edges[CP_OTHER_SIDE(side)] = cp_matching_get_partners(comparison->frame->edges, side)[e];
  for (CpSide each = 0; each < CP_N_SIDES; each++) {
    const CpStyling *styling = comparison->stylings[each];

    if (edges[each] == CP_NONE)
      continue;
    weights[each] = get_weight(styling, edges[each]) / weighings[each].mean;
    if (!styling->weights || !(fabs(styling->weights[edges[each]]) < styling->min_weight))
      strength = fmax(strength, log1p(4 * weights[each]) /
                                    log1p(4 * weighings[each].largest / weighings[each].mean));
  }

  gboolean shared = edges[CP_OTHER_SIDE(side)] != CP_NONE;
  double lean = (weights[CP_SIDE_B] - weights[CP_SIDE_A]) /
                (weights[CP_SIDE_A] + weights[CP_SIDE_B] + G_MINDOUBLE);
  if (strength < 0 || (shared && side == CP_SIDE_B))
    return (Bin){0};
  return (Bin){
      shared ? cp_color_mix(palette->shared, palette->own[lean > 0], CP_HEAVIER_TINT * fabs(lean))
             : palette->own[side],
      1, (float)(FAINTEST + (1 - FAINTEST) * sqrt(strength))};
}

static void
add_to_bin(const CpGrid *grid, Bin *bins, guint row, guint column, const Bin *edge)
{
  if (edge->ink > 0 && cp_span_holds(&grid->rows, row) && cp_span_holds(&grid->columns, column)) {
    Bin *bin = &bins[cp_grid_get_bin(grid, row, column)];

    bin->ink += edge->ink;
    bin->color = cp_color_mix(bin->color, edge->color, edge->ink / bin->ink);
    bin->opacity = MAX(bin->opacity, edge->opacity);
  }
}

void
cp_differences_paint_cells(const CpDifferences *differences, cairo_t *cr, const CpViewport *view)
{
  const CpComparison *comparison = differences->comparison;
  Weighing weighings[] = {weigh(comparison, CP_SIDE_A), weigh(comparison, CP_SIDE_B)};
  guint n = count_places(comparison);

  if (n == 0)
    return;

  CpGrid grid = cp_grid_find(view, n, n);
  g_autofree Bin *bins = g_new0(Bin, cp_grid_count_bins(&grid));
  g_autofree guint32 *pixels = g_new(guint32, cp_grid_count_bins(&grid));
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    const CpGraph *graph = comparison->subject.graphs[side];

    for (guint e = 0; e < graph->n_edges; e++) {
      guint from = get_place(comparison, n, side, graph->edges[e].source);
      guint to = get_place(comparison, n, side, graph->edges[e].target);
      Bin edge = color_edge(differences, weighings, side, e);

      add_to_bin(&grid, bins, from, to, &edge);
      if (!graph->directed)
        add_to_bin(&grid, bins, to, from, &edge);
    }
  }
  for (gsize i = 0; i < cp_grid_count_bins(&grid); i++)
    pixels[i] = cp_color_to_pixel(
        cp_color_mix(differences->palette->ground, bins[i].color, bins[i].opacity));
  cp_grid_paint(&grid, cr, view, pixels);
}

static const char *
get_name(gconstpointer data, gboolean of_row, guint place)
{
  const CpComparison *comparison = data;
  CpSide side = of_row ? CP_SIDE_A : CP_SIDE_B;
  guint pair[CP_N_SIDES];

  get_pair(comparison, place, pair);
  return pair[side] != CP_NONE ? comparison->subject.graphs[side]->labels[pair[side]] : "–";
}

void
cp_differences_paint_axes(const CpDifferences *differences, cairo_t *cr, const CpViewport *view)
{
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    cp_set_color(cr, differences->palette->own[side], 1);
    cp_grid_paint_names(cr, view, &differences->font,
                        side == CP_SIDE_A ? CP_GRID_LEFT : CP_GRID_TOP,
                        count_places(differences->comparison), get_name, differences->comparison);
  }
  cp_set_color(cr, differences->palette->ink, 0.25);
  cairo_set_line_width(cr, 1);
  cairo_rectangle(cr, view->area.x - 0.5, view->area.y - 0.5, view->area.width + 1,
                  view->area.height + 1);
  cairo_stroke(cr);
}

void
cp_differences_paint_focus(const CpDifferences *differences, cairo_t *cr, const CpViewport *view,
                           const guint pair[CP_N_SIDES])
{
  CpSide side = pair[CP_SIDE_A] != CP_NONE ? CP_SIDE_A : CP_SIDE_B;
  guint place =
      get_place(differences->comparison, count_places(differences->comparison), side, pair[side]);

  cp_set_color(cr, differences->palette->phase[CP_PHASE_GASM], 0.25);
  cp_grid_paint_bands(cr, view, place, place);
}

/* The stretches between the members' places, cut to the area in view. */
static void
trace_gaps(cairo_t *cr, const CpViewport *view, const guint8 *is_member, guint n, gboolean of_rows)
{
  const cairo_rectangle_t *area = &view->area;
  double scale = of_rows ? view->scale.y : view->scale.x;
  double margin = MAX(CP_MIN_BAND / scale - 1, 0) / 2;

  for (guint first = 0, end = 0; first < n; first = ++end) {
    while (end < n && !is_member[end])
      end++;

    double from = first > 0 ? first + margin : 0, to = end < n ? end - margin : n;
    CpPoint start = cp_viewport_project(view, (CpPoint){of_rows ? 0 : from, of_rows ? from : 0});
    CpPoint stop = cp_viewport_project(view, (CpPoint){of_rows ? n : to, of_rows ? to : n});
    double left = MAX(start.x, area->x), right = MIN(stop.x, area->x + area->width);
    double top = MAX(start.y, area->y), bottom = MIN(stop.y, area->y + area->height);

    if (left < right && top < bottom)
      cairo_rectangle(cr, left, top, right - left, bottom - top);
  }
}

void
cp_differences_paint_group(const CpDifferences *differences, cairo_t *cr, const CpViewport *view,
                           const CpOrder *order, guint block)
{
  guint n = count_places(differences->comparison);
  g_autofree guint8 *is_member = g_new0(guint8, n);

  for (CpSide side = 0; side < CP_N_SIDES; side++)
    for (guint i = 0; i < order->blocks[block].count[side]; i++)
      is_member[get_place(differences->comparison, n, side,
                          cp_order_get_members(order, block, side)[i])] = TRUE;

  cairo_save(cr);
  trace_gaps(cr, view, is_member, n, TRUE);
  cairo_clip(cr);
  trace_gaps(cr, view, is_member, n, FALSE);
  cp_set_color(cr, cp_color_mix(differences->palette->ground, differences->palette->ink, 0.12),
               VEIL_OPACITY);
  cairo_fill(cr);
  cairo_restore(cr);
}
