#include "cp-atoms.h"
#include "cp-thumbnail.h"
#include "families.h"
#include "page.h"

#include <math.h>

/* Takes the graph. Its first atom is oxygen. */
static CpGraph *
make_molecule(CpGraph *graph)
{
  CpAttribute *elements = cp_attribute_new_texts("element", graph->n_vertices);
  CpAttribute *bonds = cp_attribute_new_numbers("bond", graph->n_edges);

  for (guint u = 0; u < graph->n_vertices; u++)
    cp_attribute_set_text(elements, u, u == 0 ? "O" : "C");
  for (guint e = 0; e < graph->n_edges; e++)
    bonds->numbers[e] = 1 + e % 4;
  g_ptr_array_add(graph->vertex_attributes, elements);
  g_ptr_array_add(graph->edge_attributes, bonds);
  return graph;
}

/* In any order of the atoms, bonds have one length and no other two atoms come as close. */
static void
test_shapes(void)
{
  static const struct {
    guint n;
    const char *bonds;
  } molecules[] = {
      {1, ""},
      {3, "0-1 1-2 2-0"},
      {7, "0-1 1-2 2-3 3-4 4-5 5-0"},
      {9, "0-1 1-2 2-3 3-4 4-5 5-0 0-6 6-7 7-8 8-1"},
      {12, "0-1 1-2 2-3 3-4 4-5 5-0 0-6 6-7 7-8 8-9 9-10 10-11 11-6"},
      {17,
       "0-1 1-2 2-3 3-4 4-5 5-0 0-6 6-7 7-8 8-9 9-1 7-10 10-11 11-12 12-13 13-8 3-14 14-15 14-16"},
  };
  CpRandom random = {1};

  for (guint i = 0; i < 8 * G_N_ELEMENTS(molecules); i++) {
    g_autoptr(CpGraph) plain =
        make_molecule(family_parse(molecules[i / 8].n, FALSE, molecules[i / 8].bonds));
    g_autoptr(CpGraph) graph = family_damage(plain, 0, 0, &random, NULL);
    g_autofree CpPoint *points = cp_place_atoms(graph);

    for (guint u = 0; u < graph->n_vertices; u++) {
      for (guint v = 0; v < u; v++) {
        double distance = hypot(points[u].x - points[v].x, points[u].y - points[v].y);

        if (cp_graph_find_edge(graph, u, v) != CP_NONE)
          g_assert_cmpfloat_with_epsilon(distance, 1, 0.15);
        else
          g_assert_cmpfloat(distance, >, 1.3);
      }
    }
  }
}

static void
test_limits(void)
{
  g_autoptr(CpGraph) plain = family_cycle(6, FALSE);
  g_autoptr(CpGraph) polymer = make_molecule(family_path(151, FALSE));

  g_assert_null(cp_place_atoms(plain));
  g_assert_null(cp_place_atoms(polymer));
}

/* Whatever the graph, its thumbnail has ink, and none on its border. */
static void
test_thumbnails(void)
{
  enum {
    WIDTH = 150,
    HEIGHT = 84
  };
  CpRandom random = {2};

  for (guint i = 0; i < 16; i++) {
    g_autoptr(CpGraph) graph = family_random(1 + 2 * i, 0.1, i % 4 == 1, &random);
    g_autoptr(CpLayout) layout = cp_thumbnail_lay_out(i % 3 ? make_molecule(graph) : graph, NULL);
    cairo_t *cr = page_new(WIDTH, HEIGHT);
    guint n_inked = 0;

    cp_thumbnail_paint(graph, layout, cr, cp_palette_get(i % 2), "Sans", WIDTH, HEIGHT);
    for (guint y = 0; y < HEIGHT; y++) {
      for (guint x = 0; x < WIDTH; x++) {
        gboolean is_inked = pixel_at(cr, (CpPoint){x, y}) != 0;

        n_inked += is_inked;
        g_assert_false(is_inked && (x % (WIDTH - 1) == 0 || y % (HEIGHT - 1) == 0));
      }
    }
    g_assert_cmpuint(n_inked, >, 20);
    cairo_destroy(cr);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/atoms/shapes", test_shapes);
  g_test_add_func("/atoms/limits", test_limits);
  g_test_add_func("/atoms/thumbnails", test_thumbnails);
  return g_test_run();
}
