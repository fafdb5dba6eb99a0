#include "cp-cluster-map.h"
#include "families.h"
#include "page.h"

#include <math.h>

#define WIDTH 900
#define HEIGHT 600

/* Paths of 3 and 30 vertices take turns, and a directed one comes last. */
static CpDendrogram *
new_dendrogram(guint n)
{
  g_autoptr(CpSolver) solver = cp_solver_new();
  g_autoptr(CpOptions) options = cp_options_new();
  g_autoptr(GPtrArray) graphs = g_ptr_array_new_with_free_func((GDestroyNotify)cp_graph_unref);
  g_autoptr(GPtrArray) names = g_ptr_array_new();

  options->device = CP_DEVICE_CPU;
  for (guint i = 0; i < n; i++) {
    g_ptr_array_add(graphs, family_path(i % 2 ? 30 : 3, i == n - 1));
    g_ptr_array_add(names, (gpointer) "<b>a & b");
  }
  return cp_dendrogram_new(cp_cluster(solver, graphs, options, NULL, NULL, NULL, NULL), names);
}

static cairo_t *
paint(const CpClusterMap *map, const CpViewport *view)
{
  g_autoptr(CpGroups) groups = cp_groups_cut_at_lifetime(map->dendrogram->clustering->linkage);
  cairo_t *cr = page_new(WIDTH, HEIGHT);

  cp_cluster_map_paint_cells(map, cr, view, NULL);
  cp_cluster_map_paint_axes(map, cr, view);
  cp_cluster_map_paint_groups(map, cr, view, groups);
  g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
  return cr;
}

static void
test_blocks(void)
{
  g_autoptr(CpDendrogram) dendrogram = new_dendrogram(7);
  CpClusterMap map = {dendrogram, cp_palette_get(FALSE), {"Sans", 11}};
  CpViewport view = cp_cluster_map_fit(&map, WIDTH, HEIGHT);
  cairo_t *cr = paint(&map, &view);

  for (guint i = 0; i < 7; i++) {
    CpPoint strip = {view.area.x - 6, cp_viewport_project(&view, (CpPoint){0, i + 0.2}).y};

    for (guint j = 0; j < 7; j++) {
      guint32 pixel = pixel_at(cr, cp_viewport_project(&view, (CpPoint){j + 0.2, i + 0.2}));

      if (i / 3 == j / 3)
        g_assert_cmphex(pixel, ==, cp_heat_pixel(1));
      else if (MAX(i, j) == 6)
        g_assert_cmphex(pixel, ==, CP_VOID_PIXEL);
      else
        g_assert_cmphex(pixel & 0xff00, <, 0x4000);
    }
    if (i < 6)
      g_assert_cmphex(pixel_at(cr, strip), ==, cp_color_to_pixel(cp_color_from_category(i / 3)));
  }
  cairo_destroy(cr);
}

static void
test_any_size(void)
{
  for (guint n = 1; n <= 4; n++) {
    g_autoptr(CpDendrogram) dendrogram = new_dendrogram(n);
    CpClusterMap map = {dendrogram, cp_palette_get(TRUE), {"Sans", 11}};
    CpViewport view = cp_cluster_map_fit(&map, WIDTH, HEIGHT);
    CpViewport close = cp_viewport_aim(view, &(CpCamera){1e6});
    CpViewport tiny = cp_cluster_map_fit(&map, 10, 10);
    cairo_rectangle_t tree = cp_cluster_map_get_tree(&map, &view);

    g_assert_cmpfloat(tree.x, >, 0);
    g_assert_true(cp_cluster_map_is_on_tree(&map, &view, (CpPoint){tree.x, tree.y - 10}));
    g_assert_false(cp_cluster_map_is_on_tree(&map, &view, (CpPoint){view.area.x, tree.y}));
    g_assert_cmpfloat(cp_cluster_map_pick_height(&map, &view, 0), ==, dendrogram->top);
    g_assert_cmpfloat(cp_cluster_map_pick_height(&map, &view, WIDTH), ==, 0);
    cairo_destroy(paint(&map, &close));
    cairo_destroy(paint(&map, &tiny));
  }
}

static void
test_only_the_same_read_as_one(void)
{
  g_autofree char *nearly = cp_format_similarity(0.9999, 3);
  g_autofree char *same = cp_format_similarity(1, 3);
  g_autofree char *faint = cp_format_similarity(0.0004, 3);

  g_assert_cmpstr(faint, ==, "<0.001");
  g_assert_cmpstr(nearly, ==, "0.999");
  g_assert_cmpstr(same, ==, "1.000");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/cluster-map/blocks", test_blocks);
  g_test_add_func("/cluster-map/any-size", test_any_size);
  g_test_add_func("/cluster-map/only-the-same-read-as-one", test_only_the_same_read_as_one);
  return g_test_run();
}
