#include "cp-graph-labels.h"

#include <math.h>

/* The side of the squares in which the area is marked as taken. */
#define SQUARE 3.0
#define MAX_WIDTH_IN_EMS 11
#define MAX_ATTEMPTS 400
#define MAX_AVOIDED_EDGES 12

typedef struct {
  cairo_rectangle_t area;
  int columns;
  int rows;
  guint8 *taken;
} Board;

/* Marks the squares under a box. Unless forced, it fails where any is taken or outside. */
static gboolean
claim(Board *board, CpPoint corner, CpPoint size, gboolean force)
{
  int left = (int)floor((corner.x - board->area.x) / SQUARE);
  int top = (int)floor((corner.y - board->area.y) / SQUARE);
  int right = (int)floor((corner.x + size.x - board->area.x) / SQUARE);
  int bottom = (int)floor((corner.y + size.y - board->area.y) / SQUARE);

  if (!force) {
    if (left < 0 || top < 0 || right >= board->columns || bottom >= board->rows)
      return FALSE;
    for (int y = top; y <= bottom; y++)
      if (memchr(board->taken + y * board->columns + left, 1, right - left + 1))
        return FALSE;
  }
  for (int y = MAX(top, 0); y <= MIN(bottom, board->rows - 1); y++)
    for (int x = MAX(left, 0); x <= MIN(right, board->columns - 1); x++)
      board->taken[y * board->columns + x] = 1;
  return TRUE;
}

/* Right, left, above and below. */
static const CpPoint sides[] = {{1, 0}, {-1, 0}, {0, -1}, {0, 1}};
#define N_SIDES G_N_ELEMENTS(sides)

/* Whether one of a vertex's edges leaves towards that side. A hub has no clear side anyway. */
static gboolean
is_crossed(const CpGraphScene *scene, guint u, CpPoint side)
{
  const CpAdjacency *directions[] = {&scene->graph->out, &scene->graph->in};
  const CpPoint *points = scene->layout->points;

  for (guint d = 0; d < 2 && cp_graph_degree(scene->graph, u) <= MAX_AVOIDED_EDGES; d++) {
    for (guint i = directions[d]->start[u]; i < directions[d]->start[u + 1]; i++) {
      double dx = points[directions[d]->neighbour[i]].x - points[u].x;
      double dy = points[directions[d]->neighbour[i]].y - points[u].y;

      if (dx * side.x + dy * side.y > (side.x != 0 ? 0.87 : 0.7) * hypot(dx, dy) &&
          cp_graph_scene_shows_edge(scene, directions[d]->edge[i]))
        return TRUE;
    }
  }
  return FALSE;
}

static CpPoint
place_beside(CpPoint at, CpPoint side, double gap, CpPoint size)
{
  return (CpPoint){at.x + side.x * gap + (side.x - 1) * size.x / 2,
                   at.y + side.y * gap + (side.y - 1) * size.y / 2};
}

/* Tries the sides that no edge crosses, then the others. */
static gboolean
find_place(Board *board, const CpGraphScene *scene, guint u, CpPoint at, double gap, CpPoint size,
           CpPoint *corner)
{
  if (scene->styling && scene->styling->centre != CP_NONE && scene->styling->centre != u) {
    /* Outside a neighbourhood's ring. */
    CpPoint point = scene->layout->points[u];
    double reach = hypot(point.x, point.y);

    *corner = place_beside(at, (CpPoint){point.x / reach, point.y / reach}, gap + SQUARE, size);
    if (claim(board, *corner, size, FALSE))
      return TRUE;
  }
  for (guint i = 0; i < 2 * N_SIDES; i++) {
    *corner = place_beside(at, sides[i % N_SIDES], gap, size);
    if ((i >= N_SIDES || !is_crossed(scene, u, sides[i])) && claim(board, *corner, size, FALSE))
      return TRUE;
  }
  *corner = place_beside(at, sides[at.x > board->area.x + board->area.width / 2], gap, size);
  return FALSE;
}

static void
show_on_plate(cairo_t *cr, PangoLayout *text, const CpPalette *palette, CpPoint corner,
              CpPoint size, double plate_alpha)
{
  double round = size.y / 2 - 1;

  cairo_new_path(cr);
  cairo_arc(cr, corner.x + round - 3, corner.y + size.y / 2, round, G_PI / 2, -G_PI / 2);
  cairo_arc(cr, corner.x + size.x - round + 3, corner.y + size.y / 2, round, -G_PI / 2, G_PI / 2);
  cp_set_color(cr, palette->ground, plate_alpha);
  cairo_fill(cr);
  cp_set_color(cr, palette->ink, 1);
  cairo_move_to(cr, corner.x, corner.y);
  pango_cairo_show_layout(cr, text);
  cairo_new_path(cr);
}

void
cp_graph_labels_paint(const CpGraphScene *scene, cairo_t *cr, const CpViewport *view,
                      const guint *vertices, guint n_vertices, gboolean emphasise_first)
{
  double radius = cp_graph_scene_get_radius(scene, view);
  double max_width = MAX_WIDTH_IN_EMS * scene->font.size;
  g_autoptr(PangoLayout) plain = cp_text_new(cr, &scene->font, PANGO_WEIGHT_NORMAL, max_width);
  g_autoptr(PangoLayout) bold = cp_text_new(cr, &scene->font, PANGO_WEIGHT_BOLD, 1.5 * max_width);
  Board board = {view->area, (int)(view->area.width / SQUARE), (int)(view->area.height / SQUARE)};
  guint attempts = 0;

  board.taken = g_new0(guint8, (gsize)board.columns * board.rows + 1);
  for (guint i = 0; i < n_vertices; i++) {
    CpPoint at = cp_viewport_project(view, scene->layout->points[vertices[i]]);
    double half = 0.8 * radius * cp_graph_scene_get_size(scene, vertices[i]);

    if (cp_viewport_shows(view, at, radius))
      claim(&board, (CpPoint){at.x - half, at.y - half}, (CpPoint){2 * half, 2 * half}, TRUE);
  }

  for (guint i = 0; i < n_vertices && attempts < MAX_ATTEMPTS; i++) {
    CpPoint at = cp_viewport_project(view, scene->layout->points[vertices[i]]);
    gboolean emphasised = emphasise_first && i == 0;
    PangoLayout *text = emphasised ? bold : plain;
    CpPoint corner;

    if (!cp_viewport_shows(view, at, 0))
      continue;
    attempts++;

    CpPoint size = cp_text_set(text, scene->graph->labels[vertices[i]]);
    double gap =
        radius * cp_graph_scene_get_size(scene, vertices[i]) + SQUARE + (emphasised ? 3 : 0.5);
    if (find_place(&board, scene, vertices[i], at, gap, size, &corner) ||
        (emphasised && claim(&board, corner, size, TRUE)))
      show_on_plate(cr, text, scene->palette, corner, size, emphasised ? 1 : 0.72);
  }
  g_free(board.taken);
}
