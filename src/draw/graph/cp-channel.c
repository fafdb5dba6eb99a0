#include "cp-channel.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MIN_SIZE 0.5
#define MAX_SIZE 1.8

static const CpAttribute *
find_attribute(const CpScale *scale, const CpGraph *graph)
{
  return graph && scale->channel.kind == CP_CHANNEL_ATTRIBUTE
             ? cp_attribute_find(graph->vertex_attributes, scale->channel.attribute)
             : NULL;
}

static double
get_confidence(const CpFrame *frame, CpSide side, guint u)
{
  if (!frame || !frame->result || frame->result->on_edges)
    return NAN;

  guint partner = cp_matching_get_partners(frame->vertices, side)[u];
  return partner == CP_NONE ? NAN : frame->result->confidence[side == CP_SIDE_A ? u : partner];
}

static void
read_numbers(CpScale *scale, CpGraph *const graphs[CP_N_SIDES], const CpFrame *frame)
{
  gboolean is_confidence = scale->channel.kind == CP_CHANNEL_CONFIDENCE;

  scale->low = is_confidence ? 0 : INFINITY;
  scale->high = is_confidence ? 1 : -INFINITY;
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    const CpAttribute *attribute = find_attribute(scale, graphs[side]);

    for (guint u = 0; graphs[side] && u < graphs[side]->n_vertices; u++) {
      double value = NAN;

      if (is_confidence)
        value = get_confidence(frame, side, u);
      else if (scale->channel.kind == CP_CHANNEL_DEGREE)
        value = cp_graph_degree(graphs[side], u);
      else if (attribute && isfinite(attribute->numbers[u]))
        value = attribute->numbers[u];
      scale->values[side][u] = value;
      scale->low = fmin(scale->low, value);
      scale->high = fmax(scale->high, value);
    }
  }

  /* In halves, since the difference of two doubles may be too large for one. */
  double range = fmax(scale->high / 2 - scale->low / 2, G_MINDOUBLE);
  for (CpSide side = 0; side < CP_N_SIDES; side++)
    for (guint u = 0; graphs[side] && u < graphs[side]->n_vertices; u++)
      scale->values[side][u] = (scale->values[side][u] / 2 - scale->low / 2) / range;
}

/* Takes the commonest text out of the counts; of equals, the first in the alphabet. */
static const char *
take_commonest(GHashTable *counts)
{
  GHashTableIter iter;
  gpointer text;
  gpointer count;
  const char *best = NULL;
  guint most = 0;

  g_hash_table_iter_init(&iter, counts);
  while (g_hash_table_iter_next(&iter, &text, &count)) {
    if (GPOINTER_TO_UINT(count) > most ||
        (GPOINTER_TO_UINT(count) == most && g_strcmp0(text, best) < 0)) {
      most = GPOINTER_TO_UINT(count);
      best = text;
    }
  }
  g_hash_table_remove(counts, best);
  return best;
}

static void
read_categories(CpScale *scale, CpGraph *const graphs[CP_N_SIDES], const char **texts[CP_N_SIDES])
{
  g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);

  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    for (guint u = 0; texts[side] && u < graphs[side]->n_vertices; u++) {
      gpointer text = (gpointer)texts[side][u];

      if (text)
        g_hash_table_insert(
            counts, text,
            GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(counts, text)) + 1));
    }
  }
  while (scale->n_categories < CP_N_CATEGORY_COLORS && g_hash_table_size(counts) > 0)
    scale->categories[scale->n_categories++] = take_commonest(counts);

  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    for (guint u = 0; graphs[side] && u < graphs[side]->n_vertices; u++) {
      scale->values[side][u] = NAN;
      for (guint i = 0; texts[side] && i < scale->n_categories; i++)
        if (g_strcmp0(texts[side][u], scale->categories[i]) == 0)
          scale->values[side][u] = i;
      scale->has_others |= isnan(scale->values[side][u]) != 0;
    }
  }
}

void
cp_scale_init(CpScale *scale, CpChannel channel, CpGraph *const graphs[CP_N_SIDES],
              const CpFrame *frame)
{
  const char **texts[CP_N_SIDES];

  *scale = (CpScale){channel};
  if (channel.kind == CP_CHANNEL_PLAIN)
    return;
  for (CpSide side = 0; side < CP_N_SIDES; side++) {
    const CpAttribute *attribute = find_attribute(scale, graphs[side]);

    texts[side] = attribute ? attribute->texts : NULL;
    scale->values[side] = g_new0(double, graphs[side] ? graphs[side]->n_vertices + 1 : 1);
  }
  if (texts[CP_SIDE_A] || texts[CP_SIDE_B])
    read_categories(scale, graphs, texts);
  else
    read_numbers(scale, graphs, frame);
}

void
cp_scale_clear(CpScale *scale)
{
  for (CpSide side = 0; side < CP_N_SIDES; side++)
    g_clear_pointer(&scale->values[side], g_free);
}

const char *
cp_scale_get_title(const CpScale *scale)
{
  if (scale->channel.kind == CP_CHANNEL_ATTRIBUTE)
    return scale->channel.attribute;
  return scale->channel.kind == CP_CHANNEL_DEGREE ? _("Degree") : _("Confidence");
}

CpColor
cp_scale_get_color(const CpScale *scale, double value)
{
  if (scale->n_categories > 0)
    return cp_color_from_category(isnan(value) ? CP_NONE : (guint)value);
  return scale->channel.kind == CP_CHANNEL_CONFIDENCE ? cp_color_from_confidence(value)
                                                      : cp_color_from_amount(value);
}

double
cp_scale_get_size(const CpScale *scale, double value)
{
  if (scale->n_categories > 0 || isnan(value))
    return 1;
  if (scale->channel.kind == CP_CHANNEL_CONFIDENCE)
    value = 1 - value;
  return sqrt(MIN_SIZE * MIN_SIZE + value * (MAX_SIZE * MAX_SIZE - MIN_SIZE * MIN_SIZE));
}
