#include "cp-partner-bars.h"

#include "cp-style.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_ROWS 30 /* for each direction */
#define FONT_SCALE 0.9
#define ROW_HEIGHT 1.45 /* in font sizes, as is the next */
#define VALUE_WIDTH 2.6
#define NAME_SHARE 0.21 /* of the width, for each side */
#define GAP 5

/* A row with a heading has nothing else. */
typedef struct {
  char *heading;
  const char *names[CP_N_SIDES]; /* NULL where a neighbour has no partner */
  double weights[CP_N_SIDES];    /* NAN where there is no edge */
} Row;

struct _CpPartnerBars {
  GtkDrawingArea parent_instance;
  CpGraph *graphs[CP_N_SIDES];
  const double *weights[CP_N_SIDES]; /* NULL for a graph without any */
  GArray *rows;
  double heaviest;
};

G_DEFINE_FINAL_TYPE(CpPartnerBars, cp_partner_bars, GTK_TYPE_DRAWING_AREA)

static double
weigh(CpPartnerBars *self, CpSide side, guint vertex, guint neighbour, gboolean incoming)
{
  guint edge = vertex == CP_NONE || neighbour == CP_NONE
                   ? CP_NONE
                   : cp_graph_find_edge(self->graphs[side], incoming ? neighbour : vertex,
                                        incoming ? vertex : neighbour);

  if (edge == CP_NONE)
    return NAN;
  return self->weights[side] && isfinite(self->weights[side][edge]) ? self->weights[side][edge] : 1;
}

static guint
find_partner(const CpMatching *matching, const guint pair[CP_N_SIDES], CpSide side, guint vertex)
{
  const guint *partners = cp_matching_get_partners(matching, side);

  if (vertex == pair[side])
    return pair[CP_OTHER_SIDE(side)];
  return partners[vertex] == pair[CP_OTHER_SIDE(side)] && partners[vertex] != CP_NONE
             ? partners[pair[side]]
             : partners[vertex];
}

static double
get_size(const Row *row)
{
  return fmax(fabs(row->weights[CP_SIDE_A]), 0) + fmax(fabs(row->weights[CP_SIDE_B]), 0);
}

static int
compare_rows(gconstpointer first, gconstpointer second)
{
  return (get_size(first) < get_size(second)) - (get_size(first) > get_size(second));
}

static GArray *
list_neighbours(CpPartnerBars *self, const CpMatching *matching, const guint pair[CP_N_SIDES],
                gboolean incoming, CpEdgeCounts *counts)
{
  GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));

  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    const CpAdjacency *edges = incoming ? &self->graphs[side]->in : &self->graphs[side]->out;
    guint degree = pair[side] == CP_NONE ? 0 : cp_adjacency_degree(edges, pair[side]);

    for (guint i = 0; i < degree; i++) {
      guint ends[CP_N_SIDES];
      Row row = {0};

      ends[side] = edges->neighbour[edges->start[pair[side]] + i];
      ends[CP_OTHER_SIDE(side)] = find_partner(matching, pair, side, ends[side]);
      for (CpSide s = 0; s < CP_N_SIDES; s++) {
        row.names[s] = ends[s] == CP_NONE ? NULL : self->graphs[s]->labels[ends[s]];
        row.weights[s] = weigh(self, s, pair[s], ends[s], incoming);
      }

      gboolean is_shared = !isnan(row.weights[CP_OTHER_SIDE(side)]);
      if (is_shared && side == CP_SIDE_B)
        continue;
      *(is_shared ? &counts->shared : &counts->own[side]) += 1;
      self->heaviest = fmax(self->heaviest, fmax(fabs(row.weights[0]), fabs(row.weights[1])));
      g_array_append_val(rows, row);
    }
  }
  g_array_sort(rows, compare_rows);
  return rows;
}

static void
add_heading(CpPartnerBars *self, char *text)
{
  g_array_append_vals(self->rows, &(Row){text}, 1);
}

static double
get_row_height(CpPartnerBars *self)
{
  return round(cp_style_get_font(GTK_WIDGET(self), FONT_SCALE).size * ROW_HEIGHT);
}

CpEdgeCounts
cp_partner_bars_show(CpPartnerBars *self, CpGraph *const graphs[CP_N_SIDES],
                     const CpMatching *matching, const guint pair[CP_N_SIDES])
{
  gboolean directed = graphs[CP_SIDE_A]->directed;
  CpEdgeCounts counts = {0};

  g_array_set_size(self->rows, 0);
  self->heaviest = G_MINDOUBLE;
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    const CpAttribute *weight = cp_attribute_find(graphs[side]->edge_attributes, "weight");

    g_clear_pointer(&self->graphs[side], cp_graph_unref);
    self->graphs[side] = cp_graph_ref(graphs[side]);
    self->weights[side] = weight ? weight->numbers : NULL;
  }
  for (int incoming = directed; incoming >= 0; incoming--) {
    g_autoptr(GArray) rows = list_neighbours(self, matching, pair, incoming, &counts);

    if (directed && rows->len > 0)
      add_heading(self, g_strdup(incoming ? _("Incoming") : _("Outgoing")));
    g_array_append_vals(self->rows, rows->data, MIN(rows->len, MAX_ROWS));
    if (rows->len > MAX_ROWS)
      add_heading(self,
                  g_strdup_printf(ngettext("and %'u more", "and %'u more", rows->len - MAX_ROWS),
                                  rows->len - MAX_ROWS));
  }
  gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(self),
                                      (int)get_row_height(self) * (int)self->rows->len);
  gtk_widget_queue_draw(GTK_WIDGET(self));
  return counts;
}

static void
draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  CpPartnerBars *self = CP_PARTNER_BARS(area);
  const CpPalette *palette = cp_style_get_palette();
  CpFont font = cp_style_get_font(GTK_WIDGET(self), FONT_SCALE);
  double row_height = get_row_height(self);
  double middle = round(width / 2.0);
  double base = round(width * NAME_SHARE); /* from the middle to the foot of the bars */
  double reach = middle - base - font.size * VALUE_WIDTH;
  g_autoptr(PangoLayout) text = cp_text_new(cr, &font, PANGO_WEIGHT_NORMAL, base - 2 * GAP);
  g_autoptr(PangoLayout) heading = cp_text_new(cr, &font, PANGO_WEIGHT_BOLD, width);

  for (guint i = 0; i < self->rows->len; i++) {
    const Row *row = &g_array_index(self->rows, Row, i);
    double y = (i + 0.5) * row_height;

    cp_set_color(cr, palette->ink, 0.6);
    if (row->heading)
      cp_text_show(cr, heading, row->heading, (CpPoint){middle, y}, 0.5, 0.5);
    for (CpSide side = 0; side < CP_N_SIDES && !row->heading; side++) {
      double way = side == CP_SIDE_A ? -1 : 1;
      double length = fmax(round(fabs(row->weights[side]) / self->heaviest * reach), 2);
      char value[G_ASCII_DTOSTR_BUF_SIZE];

      cp_set_color(cr, palette->ink, isnan(row->weights[side]) ? 0.4 : 1);
      cp_text_show(cr, text, row->names[side] ? row->names[side] : "–",
                   (CpPoint){middle + way * GAP, y}, side == CP_SIDE_A, 0.5);
      if (isnan(row->weights[side]))
        continue;
      cp_set_color(cr, palette->own[side], 1);
      cairo_rectangle(cr, middle + way * base, i * row_height + 3, way * length, row_height - 6);
      cairo_fill(cr);
      g_snprintf(value, sizeof value, fabs(row->weights[side]) < 1 ? "%.2g" : "%.4g",
                 row->weights[side]);
      cp_set_color(cr, palette->ink, 0.6);
      if (self->weights[side])
        cp_text_show(cr, text, value, (CpPoint){middle + way * (base + length + GAP), y},
                     side == CP_SIDE_A, 0.5);
    }
  }
}

static void
row_clear(gpointer data)
{
  g_free(((Row *)data)->heading);
}

static void
cp_partner_bars_finalize(GObject *object)
{
  CpPartnerBars *self = CP_PARTNER_BARS(object);

  g_clear_pointer(&self->graphs[CP_SIDE_A], cp_graph_unref);
  g_clear_pointer(&self->graphs[CP_SIDE_B], cp_graph_unref);
  g_array_unref(self->rows);
  G_OBJECT_CLASS(cp_partner_bars_parent_class)->finalize(object);
}

static void
cp_partner_bars_class_init(CpPartnerBarsClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = cp_partner_bars_finalize;
}

static void
cp_partner_bars_init(CpPartnerBars *self)
{
  self->rows = g_array_new(FALSE, FALSE, sizeof(Row));
  g_array_set_clear_func(self->rows, row_clear);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
  cp_style_follow(GTK_WIDGET(self), gtk_widget_queue_draw);
}
