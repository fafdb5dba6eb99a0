#include "cp-graph-painter.h"
#include "cp-heatmap.h"
#include "cp-line-buffer.h"
#include "cp-solver.h"
#include "families.h"
#include "page.h"

#include <math.h>

#define SIDE 100

static void
keep_last(CpSnapshot *snapshot, gpointer last)
{
  g_clear_pointer((CpSnapshot **)last, cp_snapshot_unref);
  *(CpSnapshot **)last = cp_snapshot_ref(snapshot);
}

/* Matches edgeless graphs on an outside similarity of 1 along the antidiagonal and 0 elsewhere. */
static CpFrame *
new_antidiagonal_frame(CpGraph *graph, gboolean whole)
{
  guint n = graph->n_vertices;
  g_autoptr(CpSolver) solver = cp_solver_new();
  g_autoptr(CpOptions) options = cp_options_new();
  g_autoptr(CpSnapshot) snapshot = NULL;

  options->method = CP_METHOD_GASM;
  options->device = CP_DEVICE_CPU;
  options->use_structure = FALSE;
  options->keep_scores = whole;
  options->vertex_matrix = cp_matrix_new(n, n, CP_DOUBLE, NULL);
  for (guint u = 0; u < n; u++)
    cp_matrix_set(options->vertex_matrix, u, n - 1 - u, 1);

  g_autoptr(CpResult) result = cp_solver_match(
      solver, graph, graph, options, &(CpObserver){NULL, keep_last, &snapshot}, NULL, NULL);
  return cp_frame_new(graph, graph, snapshot, whole ? result : NULL, TRUE, NULL, NULL);
}

/* A diagonal one cell wide survives a reduction by seven, in a whole matrix and in a picture. */
static void
test_thin_diagonal(void)
{
  g_autoptr(CpGraph) graph = family_parse(7 * SIDE, FALSE, "");
  CpViewport view = {{0, 0, SIDE, SIDE}, {3.5 * SIDE, 3.5 * SIDE}, {1 / 7.0, 1 / 7.0}};

  for (int whole = FALSE; whole <= TRUE; whole++) {
    g_autoptr(CpFrame) frame = new_antidiagonal_frame(graph, whole);
    g_autoptr(CpOrder) by_match = cp_order_new(graph, graph, frame->vertices);
    g_autoptr(CpOrder) by_file = cp_order_new(graph, graph, NULL);
    CpHeatmap heatmap = {{graph, graph}, frame, by_match, CP_HEAT_RAW};
    cairo_t *cr = page_new(SIDE, SIDE);
    guint pair[CP_N_SIDES];

    cp_heatmap_paint_cells(&heatmap, cr, &view, NULL);
    for (guint i = 0; i < SIDE; i++) {
      g_assert_cmphex(pixel_at(cr, (CpPoint){i, i}) & 0xff00, >, 0xc000);
      g_assert_cmphex(pixel_at(cr, (CpPoint){(i + 2) % SIDE, i}), ==, cp_heat_pixel(0));
    }
    g_assert_true(cp_heatmap_pick(&heatmap, &view, (CpPoint){40.1, 40.1}, pair));
    g_assert_cmpuint(pair[CP_SIDE_A] + pair[CP_SIDE_B], ==, 7 * SIDE - 1);

    heatmap.order = by_file;
    cp_heatmap_paint_cells(&heatmap, cr, &view, NULL);
    g_assert_cmphex(pixel_at(cr, (CpPoint){10, 10}), ==, cp_heat_pixel(0));
    g_assert_cmphex(pixel_at(cr, (CpPoint){10, SIDE - 11}) & 0xff0000, >, 0xc00000);
    g_assert_cmpint(cp_frame_has_matching(frame), ==, whole);
    cairo_destroy(cr);
  }
}

static void
test_regret(void)
{
  g_autoptr(CpGraph) graph = family_parse(4, FALSE, "");
  g_autoptr(CpFrame) frame = new_antidiagonal_frame(graph, TRUE);

  g_assert_cmpfloat(cp_frame_get_regret(frame, 0, 3), ==, 0);
  g_assert_cmpfloat(cp_frame_get_regret(frame, 0, 0) + cp_frame_get_regret(frame, 3, 3), >, 0.9);
}

/* Lines from anywhere are clipped into the area, and ink the pixel at their middle. */
static void
test_line_buffer(void)
{
  CpViewport view = {{0, 0, SIDE, SIDE}};
  CpRandom random = {1};

  for (guint i = 0; i < 300; i++) {
    CpPoint ends[2];

    for (guint end = 0; end < 2; end++)
      ends[end] = (CpPoint){50 + 90 * random_normal(&random), 50 + 90 * random_normal(&random)};
    if (!cp_line_clip(&view.area, &ends[0], &ends[1]))
      continue;
    g_assert_true(cp_viewport_shows(&view, ends[0], 1e-9) &&
                  cp_viewport_shows(&view, ends[1], 1e-9));

    cairo_t *cr = page_new(SIDE, SIDE);
    g_autoptr(CpLineBuffer) buffer = cp_line_buffer_new(cr, &view);
    cp_line_buffer_add(buffer, ends[0], ends[1]);
    cp_line_buffer_paint(buffer, cr, 10);
    if (hypot(ends[1].x - ends[0].x, ends[1].y - ends[0].y) > 3)
      g_assert_cmphex(
          pixel_at(cr, (CpPoint){(ends[0].x + ends[1].x) / 2, (ends[0].y + ends[1].y) / 2}), !=, 0);
    cairo_destroy(cr);
  }
}

static void
test_vertices_are_where_picked(void)
{
  g_autoptr(CpGraph) graph = family_parse(5, TRUE, "0-1 1-0 1-2 2-2");
  g_autoptr(CpLayout) layout = cp_layout_new(graph);
  CpGraphScene scene = {graph, layout, .palette = cp_palette_get(FALSE)};
  CpViewport view = cp_graph_scene_fit(&scene, SIDE, SIDE);
  cairo_t *cr = page_new(SIDE, SIDE);

  cp_graph_scene_paint(&scene, cr, &view);
  for (guint u = 0; u < graph->n_vertices; u++) {
    CpPoint at = cp_viewport_project(&view, layout->points[u]);

    g_assert_cmpuint(cp_graph_scene_pick(&scene, &view, at), ==, u);
    g_assert_cmpfloat_with_epsilon(pixel_at(cr, at) & 0xff, 255 * layout->colors[u].blue, 1.5);
  }
  g_assert_cmpuint(cp_graph_scene_pick(&scene, &view, (CpPoint){-50, -50}), ==, CP_NONE);
  cairo_destroy(cr);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/painters/thin-diagonal", test_thin_diagonal);
  g_test_add_func("/painters/regret", test_regret);
  g_test_add_func("/painters/line-buffer", test_line_buffer);
  g_test_add_func("/painters/vertices-are-where-picked", test_vertices_are_where_picked);
  return g_test_run();
}
