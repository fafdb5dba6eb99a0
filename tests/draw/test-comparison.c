/* The views of a matched pair, on random damaged copies. */
#include "cp-differences.h"
#include "cp-figure.h"
#include "cp-solver.h"
#include "families.h"
#include "page.h"

#include <math.h>

#define SIDE 400

typedef struct {
  CpSubject subject;
  CpOptions *options;
  CpResult *result;
} Pair;

static const CpFont font = {"Sans", 12};

/* Takes A. Odd seeds swap the sides, so that B is the larger. */
static Pair
match_damaged(CpGraph *a, guint64 seed, double loss)
{
  g_autoptr(CpSolver) solver = cp_solver_new();
  Pair pair = {{.selected = {CP_NONE, CP_NONE}, .look.alignment = 1}, cp_options_new()};
  CpSubject *subject = &pair.subject;
  CpGraph **graphs = subject->graphs;

  graphs[seed % 2] = a;
  graphs[1 - seed % 2] = family_damage(a, loss, loss, &(CpRandom){seed}, &subject->truth);
  for (guint i = 0; i < subject->truth->len && seed % 2; i++) {
    CpVerdict *row = &g_array_index(subject->truth, CpVerdict, i);

    *row = (CpVerdict){row->b, row->a, row->kind};
  }
  pair.options->device = CP_DEVICE_CPU;
  pair.options->method = CP_METHOD_GASM;
  pair.options->keep_scores = TRUE;
  pair.result = cp_solver_match(solver, graphs[0], graphs[1], pair.options, NULL, NULL, NULL);
  subject->frame = cp_frame_new(graphs[0], graphs[1], NULL, pair.result, TRUE, NULL, NULL);
  for (CpSide side = 0; side < CP_N_SIDES; side++)
    subject->layouts[side] = cp_layout_new(graphs[side]);
  return pair;
}

static Pair
match_random(guint64 seed)
{
  return match_damaged(family_random(24, 0.1, seed % 3 == 0, &(CpRandom){seed}), seed, 0.15);
}

static void
pair_clear(Pair *pair)
{
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    cp_graph_unref(pair->subject.graphs[side]);
    cp_layout_unref(pair->subject.layouts[side]);
  }
  cp_frame_unref(pair->subject.frame);
  g_array_unref(pair->subject.truth);
  cp_options_free(pair->options);
  cp_result_unref(pair->result);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pair, pair_clear)

static gboolean
has_edge(const CpGraph *graph, guint from, guint to)
{
  return from != CP_NONE && to != CP_NONE && cp_graph_find_edge(graph, from, to) != CP_NONE;
}

static void
test_differences(void)
{
  const CpPalette *palette = cp_palette_get(FALSE);
  CpColor expected[2][2] = {{palette->ground, palette->own[CP_SIDE_B]},
                            {palette->own[CP_SIDE_A], palette->shared}};

  for (guint64 seed = 0; seed < 6; seed++) {
    g_auto(Pair) pair = match_random(seed);

    pair.subject.look.kind = CP_VIEW_DIFFERENCES;

    g_autoptr(CpComparison) comparison = cp_comparison_new(&pair.subject);
    CpDifferences differences = {comparison, palette, font};
    CpViewport view = cp_differences_fit(&differences, SIDE, SIDE);
    cairo_t *cr = page_new(SIDE, SIDE);

    cp_differences_paint_cells(&differences, cr, &view);
    for (guint i = 0; i < 24; i++) {
      for (guint j = 0; j < 24; j++) {
        CpPoint at = cp_viewport_project(&view, (CpPoint){j + 0.5, i + 0.5});
        guint row[CP_N_SIDES];
        guint column[CP_N_SIDES];

        g_assert_true(cp_differences_pick(&differences, &view, at, row, column));
        g_assert_cmphex(pixel_at(cr, at), ==,
                        cp_color_to_pixel(expected[has_edge(pair.result->a, row[0], column[0])]
                                                  [has_edge(pair.result->b, row[1], column[1])]));
      }
    }
    cairo_destroy(cr);
  }
}

static gboolean
is_near(const CpGraph *graph, guint centre, guint u)
{
  return u == centre || has_edge(graph, centre, u) || has_edge(graph, u, centre);
}

/* Any cell can be the focus, chosen or not. */
static void
test_neighbourhoods(void)
{
  for (guint64 seed = 0; seed < 12; seed++) {
    g_auto(Pair) pair = match_random(seed);
    guint *centres = pair.subject.selected;

    pair.subject.look.kind = CP_VIEW_FOCUS;
    centres[CP_SIDE_A] = seed;
    centres[CP_SIDE_B] = seed < 6 ? pair.result->pairs->of_a[seed] : 3;

    g_autoptr(CpComparison) comparison = cp_comparison_new(&pair.subject);
    for (CpSide side = 0; side < CP_N_SIDES; side++)
      for (guint u = 0; u < pair.subject.graphs[side]->n_vertices; u++)
        g_assert_cmpint(comparison->stylings[side]->sizes[u] > 0, ==,
                        is_near(pair.subject.graphs[side], centres[side], u));
    for (guint u = 0; u < pair.result->a->n_vertices; u++) {
      for (guint v = 0; v < pair.result->b->n_vertices; v++) {
        CpPoint in_a = comparison->layouts[CP_SIDE_A]->points[u];
        CpPoint in_b = comparison->layouts[CP_SIDE_B]->points[v];

        if (is_near(pair.result->a, centres[CP_SIDE_A], u) &&
            is_near(pair.result->b, centres[CP_SIDE_B], v))
          g_assert_cmpint(in_a.x == in_b.x && in_a.y == in_b.y, ==,
                          comparison->frame->vertices->of_a[u] == v);
      }
    }
  }
}

static void
test_wrong_marks(void)
{
  for (guint64 seed = 0; seed < 6; seed++) {
    g_auto(Pair) pair = match_random(seed);
    g_autoptr(CpComparison) comparison = cp_comparison_new(&pair.subject);

    for (guint i = 0; i < pair.subject.truth->len; i++) {
      CpVerdict row = g_array_index(pair.subject.truth, CpVerdict, i);

      if (row.a != CP_NONE)
        g_assert_cmpint(comparison->stylings[CP_SIDE_A]->marks[row.a] == CP_MARK_WRONG, ==,
                        pair.result->pairs->of_a[row.a] != row.b);
    }
  }
}

static void
test_scales(void)
{
  g_autoptr(CpGraph) a = family_parse(10, FALSE, "0-1");
  g_autoptr(CpGraph) b = family_parse(2, FALSE, "0-1");
  CpGraph *graphs[] = {a, b};
  CpScale scale;

  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    CpAttribute *age = cp_attribute_new_numbers("age", graphs[side]->n_vertices);
    CpAttribute *kind = cp_attribute_new_texts("kind", graphs[side]->n_vertices);

    age->numbers[0] = side == CP_SIDE_A ? 10 : 30;
    age->numbers[1] = 15;
    for (guint u = 0; u < kind->length; u++)
      cp_attribute_set_text(kind, u, side == CP_SIDE_A ? a->ids[u] : "9");
    g_ptr_array_add(graphs[side]->vertex_attributes, age);
    g_ptr_array_add(graphs[side]->vertex_attributes, kind);
  }
  cp_scale_init(&scale, (CpChannel){CP_CHANNEL_ATTRIBUTE, "age"}, graphs, NULL);
  g_assert_cmpfloat(scale.values[CP_SIDE_A][1], ==, 0.25);
  g_assert_cmpfloat(scale.values[CP_SIDE_B][0], ==, 1);
  g_assert_true(isnan(scale.values[CP_SIDE_A][2]));
  g_assert_cmpfloat(cp_scale_get_size(&scale, 1), >, cp_scale_get_size(&scale, 0.25));
  cp_scale_clear(&scale);

  cp_scale_init(&scale, (CpChannel){CP_CHANNEL_ATTRIBUTE, "kind"}, graphs, NULL);
  g_assert_cmpstr(scale.categories[0], ==, "9");
  g_assert_cmpfloat(scale.values[CP_SIDE_A][9], ==, scale.values[CP_SIDE_B][0]);
  g_assert_true(scale.has_others && isnan(scale.values[CP_SIDE_A][8]));
  cp_scale_clear(&scale);
}

static void
test_bond_orders(void)
{
  static const char *const names[] = {"SINGLE", "Double", "3", "aromatic", "1.5", NULL};
  static const double orders[] = {1, 2, 3, 1.5, 1.5, 1};
  g_autoptr(CpGraph) graph = family_parse(7, FALSE, "0-1 1-2 2-3 3-4 4-5 5-6");
  CpAttribute *bond = cp_attribute_new_texts("bond", graph->n_edges);

  for (guint e = 0; names[e]; e++)
    cp_attribute_set_text(bond, e, names[e]);
  g_ptr_array_add(graph->edge_attributes, bond);
  g_ptr_array_add(graph->vertex_attributes, cp_attribute_new_texts("element", graph->n_vertices));

  CpStyling *styling = cp_styling_new(graph);
  for (guint e = 0; e < graph->n_edges; e++)
    g_assert_cmpfloat(cp_styling_get_bond_order(styling, e), ==, orders[e]);
  cp_styling_unref(styling);
}

static void
test_tray(void)
{
  g_autoptr(CpGraph) graph = family_random(60, 0.02, FALSE, &(CpRandom){1});
  g_autoptr(CpLayout) layout = cp_layout_new(graph);
  g_autoptr(CpLayout) saved =
      cp_layout_new_take(graph, g_memdup2(layout->points, 60 * sizeof(CpPoint)));
  CpViewport tray = {saved->tray};

  g_assert_cmpfloat(tray.area.width, >, 0);
  for (guint u = 0; u < graph->n_vertices; u++)
    g_assert_cmpint(cp_viewport_shows(&tray, layout->points[u], 1e-9), ==,
                    cp_graph_degree(graph, u) == 0);
}

/* In a large undirected pair, most pixels hold a cell whose regret is under a thousandth. */
static void
test_regrets_stay_readable(void)
{
  g_auto(Pair) pair = match_damaged(family_random(1500, 0.004, FALSE, &(CpRandom){1}), 0, 0.03);
  g_autoptr(CpOrder) order = cp_order_new(pair.result->a, pair.result->b, NULL);
  CpHeatmap heatmap = {{pair.result->a, pair.result->b},
                       pair.subject.frame,
                       order,
                       CP_HEAT_REGRET,
                       cp_palette_get(FALSE),
                       font};
  CpViewport view = cp_heatmap_fit(&heatmap, SIDE, SIDE);
  cairo_t *cr = page_new(SIDE, SIDE);
  guint n_bright = 0;

  cp_heatmap_paint_cells(&heatmap, cr, &view, NULL);
  for (guint x = 0; x < 200; x++)
    for (guint y = 0; y < 200; y++)
      n_bright += (pixel_at(cr, (CpPoint){view.area.x + x, view.area.y + y}) & 0xff00) >
                  (cp_heat_pixel(0.7) & 0xff00);
  g_assert_cmpuint(n_bright, >, 0);
  g_assert_cmpuint(n_bright, <, 200 * 200 / 4);
  cairo_destroy(cr);
}

/* Down to a single vertex; a name is never read as markup. */
static void
test_group_among_differences(void)
{
  for (guint64 seed = 0; seed < 6; seed++) {
    g_auto(Pair) pair = match_random(seed);
    guint members[CP_N_SIDES][3] = {{seed, 7, 15}, {2 * seed}};
    CpOrder group = {CP_ORDER_GROUPED,
                     {members[CP_SIDE_A], members[CP_SIDE_B]},
                     .blocks = &(CpBlock){{0, 0}, {3, 1}},
                     1};

    pair.subject.look.kind = CP_VIEW_DIFFERENCES;

    g_autoptr(CpComparison) comparison = cp_comparison_new(&pair.subject);
    CpDifferences differences = {comparison, cp_palette_get(FALSE), font};
    CpViewport view = cp_differences_fit(&differences, SIDE, SIDE);
    cairo_t *cr = page_new(SIDE, SIDE);

    cp_differences_paint_group(&differences, cr, &view, &group, 0);
    for (guint i = 0; i < 24; i++) {
      for (guint j = 0; j < 24; j++) {
        CpPoint at = cp_viewport_project(&view, (CpPoint){j + 0.5, i + 0.5});
        guint ends[2][CP_N_SIDES];
        gboolean is_shown = FALSE;

        cp_differences_pick(&differences, &view, at, ends[0], ends[1]);
        for (guint end = 0; end < 2; end++)
          is_shown |= ends[end][CP_SIDE_A] == seed || ends[end][CP_SIDE_A] == 7 ||
                      ends[end][CP_SIDE_A] == 15 || ends[end][CP_SIDE_B] == 2 * seed;
        g_assert_cmpint(pixel_at(cr, at) == 0, ==, is_shown);
      }
    }
    cairo_destroy(cr);
  }
}

static void
test_figures(void)
{
  static const char *const formats[][2] = {{"a.svg", "<?xml"}, {"a.PDF", "%PDF"}};

  for (guint n = 1; n < 12; n += 5) {
    CpGraph *graph = family_random(n, 0.3, n > 6, &(CpRandom){n});

    cp_graph_name_vertex(graph, 0, "0", "<script>");

    g_auto(Pair) pair = match_damaged(graph, n, 0);
    for (CpViewKind kind = 0; kind <= CP_VIEW_DIFFERENCES; kind++) {
      pair.subject.look =
          (CpLook){kind, kind / 3.0, .color = {CP_CHANNEL_CONFIDENCE}, .size = {CP_CHANNEL_DEGREE}};
      pair.subject.selected[kind % 2] = 0;

      g_autoptr(CpComparison) comparison = cp_comparison_new(&pair.subject);
      CpFigure figure = {comparison,  pair.options,     pair.result, NULL,
                         font.family, CP_HEAT_BY_PHASE, TRUE};
      g_autoptr(GString) content = cp_figure_render(&figure, formats[kind % 2][0], NULL, NULL);
      g_autofree char *caption = cp_figure_dup_caption(&figure);

      g_assert_true(g_str_has_prefix(content->str, formats[kind % 2][1]));
      g_assert_null(strstr(content->str, "<script>"));
      g_assert_nonnull(strstr(caption, "GASM alone"));
      g_assert_nonnull(strstr(caption, "seed 1"));
    }
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/comparison/differences", test_differences);
  g_test_add_func("/comparison/neighbourhoods", test_neighbourhoods);
  g_test_add_func("/comparison/wrong-marks", test_wrong_marks);
  g_test_add_func("/comparison/scales", test_scales);
  g_test_add_func("/comparison/bond-orders", test_bond_orders);
  g_test_add_func("/comparison/tray", test_tray);
  g_test_add_func("/comparison/regrets-stay-readable", test_regrets_stay_readable);
  g_test_add_func("/comparison/group-among-differences", test_group_among_differences);
  g_test_add_func("/comparison/figures", test_figures);
  return g_test_run();
}
