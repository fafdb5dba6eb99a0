#include "cp-styling.h"

const double *
cp_graph_find_weights(const CpGraph *graph)
{
  const CpAttribute *weight = cp_attribute_find(graph->edge_attributes, "weight");

  return weight ? weight->numbers : NULL;
}

gboolean
cp_graph_is_molecule(const CpGraph *graph)
{
  const CpAttribute *element = cp_attribute_find(graph->vertex_attributes, "element");

  return element && element->texts && cp_attribute_find(graph->edge_attributes, "bond");
}

CpStyling *
cp_styling_new(const CpGraph *graph)
{
  CpStyling *styling = g_atomic_rc_box_new0(CpStyling);

  styling->weights = cp_graph_find_weights(graph);
  styling->centre = CP_NONE;
  if (cp_graph_is_molecule(graph)) {
    styling->elements = cp_attribute_find(graph->vertex_attributes, "element")->texts;
    styling->bonds = cp_attribute_find(graph->edge_attributes, "bond");
  }
  return styling;
}

CpStyling *
cp_styling_ref(CpStyling *styling)
{
  return g_atomic_rc_box_acquire(styling);
}

static void
styling_clear(gpointer data)
{
  CpStyling *styling = data;

  g_free(styling->colors);
  g_free(styling->sizes);
  g_free(styling->marks);
}

void
cp_styling_unref(CpStyling *styling)
{
  g_atomic_rc_box_release_full(styling, styling_clear);
}

/* As RDKit names them, or by number; molfiles write 4 for an aromatic bond. */
double
cp_styling_get_bond_order(const CpStyling *styling, guint edge)
{
  static const struct {
    const char *name;
    double number;
    double order;
  } kinds[] = {{"double", 2, 2}, {"triple", 3, 3}, {"aromatic", 1.5, 1.5}, {"ar", 4, 1.5}};
  const CpAttribute *bonds = styling->bonds;

  if (!bonds || cp_attribute_is_missing(bonds, edge))
    return 1;

  double number = bonds->texts ? g_ascii_strtod(bonds->texts[edge], NULL) : bonds->numbers[edge];
  for (guint i = 0; i < G_N_ELEMENTS(kinds); i++)
    if (number == kinds[i].number ||
        (bonds->texts && g_ascii_strcasecmp(bonds->texts[edge], kinds[i].name) == 0))
      return kinds[i].order;
  return 1;
}

/* On a rim of the ground's colour, which sets it off from whatever lies under it. */
static void
stroke_mark(cairo_t *cr, const CpPalette *palette, CpColor color, double width)
{
  cp_set_color(cr, palette->ground, 0.9);
  cairo_set_line_width(cr, 2 * width);
  cairo_stroke_preserve(cr);
  cp_set_color(cr, color, 1);
  cairo_set_line_width(cr, width);
  cairo_stroke(cr);
}

void
cp_marks_paint(cairo_t *cr, const CpPalette *palette, guint marks, CpPoint at, double radius)
{
  double width = CLAMP(radius / 4, 0.9, 3);
  double reach = radius + width;

  if (marks & CP_MARK_MOVED) {
    cairo_move_to(cr, at.x, at.y - G_SQRT2 * reach);
    cairo_line_to(cr, at.x + G_SQRT2 * reach, at.y);
    cairo_line_to(cr, at.x, at.y + G_SQRT2 * reach);
    cairo_line_to(cr, at.x - G_SQRT2 * reach, at.y);
    cairo_close_path(cr);
    stroke_mark(cr, palette, palette->phase[0], width);
  }
  if (marks & CP_MARK_PINNED) {
    cairo_rectangle(cr, at.x - reach, at.y - reach, 2 * reach, 2 * reach);
    stroke_mark(cr, palette, palette->ink, width);
  }
  if (marks & CP_MARK_WRONG) {
    for (int slope = -1; slope <= 1; slope += 2) {
      cairo_move_to(cr, at.x - radius, at.y - slope * radius);
      cairo_line_to(cr, at.x + radius, at.y + slope * radius);
    }
    stroke_mark(cr, palette, palette->wrong, 1.5 * width);
  }
}
