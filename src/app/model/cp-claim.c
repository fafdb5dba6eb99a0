#include "cp-claim.h"

#include "cp-error.h"
#include "explain/cp-contest.h"

#include <glib/gi18n.h>
#include <math.h>

/* Scores that differ by less than this share differ by the usual noise. */
#define TIE 1e-6

typedef enum {
  /* Of the matching at this step. */
  CONSERVED,
  EDGES,
  PAIRS,
  RIGHT,
  PAIRED,
  ALONE,
  DEGREE_A,
  DEGREE_B,
  RESOLVED,
  /* Of the whole run. */
  GASM_CONSERVED,
  ITERATIONS,
  COMPLEMENT,
  ISOMORPHIC,
  CONFIDENCE,
  /* Of this step's scores. */
  SCORE,
  ALLOWED,
  LOWEST,
  KINDS,
  RIVALS,
  WISHED,
  GREEDY,
  TOTAL,
  N_QUANTITIES,
} Quantity;

static const struct {
  const char *name;
  const char *sides; /* of its arguments */
} quantities[N_QUANTITIES] = {
    [CONSERVED] = {"conserved", ""},   [EDGES] = {"edges", ""},
    [PAIRS] = {"pairs", ""},           [RIGHT] = {"right", ""},
    [PAIRED] = {"paired", "AB"},       [ALONE] = {"alone", "A"},
    [DEGREE_A] = {"degree-a", "A"},    [DEGREE_B] = {"degree-b", "B"},
    [RESOLVED] = {"resolved", ""},     [GASM_CONSERVED] = {"gasm-conserved", ""},
    [ITERATIONS] = {"iterations", ""}, [COMPLEMENT] = {"complement", ""},
    [ISOMORPHIC] = {"isomorphic", ""}, [CONFIDENCE] = {"confidence", "A"},
    [SCORE] = {"score", "AB"},         [ALLOWED] = {"allowed", "AB"},
    [LOWEST] = {"lowest", ""},         [KINDS] = {"kinds", ""},
    [RIVALS] = {"rivals", ""},         [WISHED] = {"wished", ""},
    [GREEDY] = {"greedy", ""},         [TOTAL] = {"total", ""},
};

guint
cp_find_named_vertex(const CpGraph *graph, const char *id, GError **error)
{
  for (guint u = 0; u < graph->n_vertices; u++)
    if (g_str_equal(graph->ids[u], id))
      return u;
  g_set_error(error, CP_ERROR, CP_ERROR_FORMAT, _("%s has no vertex “%s”"), graph->name, id);
  return CP_NONE;
}

static gboolean
are_tied(double x, double y)
{
  return x == y || fabs(x - y) <= TIE * (MIN(fabs(x), fabs(y)) + 1e-3);
}

static gboolean
are_rows_tied(const CpMatrix *scores, gsize first, gsize second)
{
  for (gsize v = 0; v < scores->columns; v++)
    if (!are_tied(cp_matrix_get(scores, first, v), cp_matrix_get(scores, second, v)))
      return FALSE;
  return TRUE;
}

static guint
count_kinds(const CpMatrix *scores)
{
  guint n_kinds = 0;

  for (gsize u = 0; u < scores->rows; u++) {
    gsize twin = 0;

    while (twin < u && !are_rows_tied(scores, u, twin))
      twin++;
    n_kinds += twin == u;
  }
  return n_kinds;
}

static double
find_lowest(const CpMatrix *scores)
{
  double lowest = NAN;

  for (gsize u = 0; u < scores->rows; u++)
    for (gsize v = 0; v < scores->columns; v++)
      if (cp_matrix_get(scores, u, v) != -INFINITY)
        lowest = fmin(lowest, cp_matrix_get(scores, u, v));
  return lowest;
}

static double
measure_scores(const CpFrame *frame, Quantity quantity, const guint *vertices)
{
  if (quantity == SCORE)
    return cp_matrix_get(frame->scores, vertices[0], vertices[1]);
  if (quantity == ALLOWED)
    return frame->snapshot && frame->snapshot->scores
               ? cp_matrix_get(frame->snapshot->scores, vertices[0], vertices[1]) != -INFINITY
               : NAN;
  if (quantity == LOWEST)
    return find_lowest(frame->scores);
  if (quantity == KINDS)
    return count_kinds(frame->scores);

  g_autoptr(CpContest) contest = cp_contest_new(frame->scores, frame->vertices);
  const double values[] = {contest->n_rivals, contest->wished, contest->greedy, contest->chosen};
  return values[quantity - RIVALS];
}

static double
measure(const CpScene *scene, Quantity quantity, const guint *vertices)
{
  const CpFrame *frame = scene->frame;
  const CpResult *result = scene->result;
  const GArray *truth = scene->truth;

  if (!frame || (quantity >= GASM_CONSERVED && quantity < SCORE && !result))
    return NAN;
  switch (quantity) {
  case CONSERVED:
    return frame->edges_conserved;
  case EDGES:
    return MIN(frame->edges->n_a, frame->edges->n_b);
  case PAIRS:
    return cp_matching_count_pairs(frame->vertices);
  case RIGHT:
    return truth ? round(cp_matching_accuracy(frame->vertices, truth) * truth->len) : NAN;
  case PAIRED:
    return frame->vertices->of_a[vertices[0]] == vertices[1];
  case ALONE:
    return frame->vertices->of_a[vertices[0]] == CP_NONE;
  case DEGREE_A:
  case DEGREE_B:
    return cp_graph_degree(scene->graphs[quantity - DEGREE_A], vertices[0]);
  case RESOLVED:
    return frame->snapshot ? frame->snapshot->resolved : NAN;
  case GASM_CONSERVED:
    return result->gasm.edges_conserved;
  case ITERATIONS:
    return result->iterations;
  case COMPLEMENT:
    return result->used_complement;
  case ISOMORPHIC:
    return result->isomorphic;
  case CONFIDENCE:
    return result->confidence[vertices[0]];
  default:
    return frame->scores ? measure_scores(frame, quantity, vertices) : NAN;
  }
}

/* A name, perhaps with vertices in brackets. */
static gboolean
evaluate(const CpScene *scene, const char *text, double *value, GError **error)
{
  g_auto(GStrv) words = g_strsplit_set(text, "(,)", -1);
  guint n_words = 0;
  const char *parts[3] = {""};
  guint vertices[2] = {0};
  Quantity quantity = 0;

  for (guint i = 0; words[i]; i++)
    if (*g_strstrip(words[i]) && n_words++ < G_N_ELEMENTS(parts))
      parts[n_words - 1] = words[i];
  while (quantity < N_QUANTITIES && g_ascii_strcasecmp(quantities[quantity].name, parts[0]) != 0)
    quantity++;
  if (quantity == N_QUANTITIES) {
    g_set_error(error, CP_ERROR, CP_ERROR_FORMAT, _("there is no quantity “%s”"), parts[0]);
    return FALSE;
  }

  const char *sides = quantities[quantity].sides;
  if (n_words != 1 + strlen(sides)) {
    g_set_error(error, CP_ERROR, CP_ERROR_FORMAT,
                ngettext("“%s” takes %zu vertex", "“%s” takes %zu vertices", strlen(sides)),
                parts[0], strlen(sides));
    return FALSE;
  }
  for (guint i = 0; i + 1 < n_words; i++) {
    vertices[i] = cp_find_named_vertex(scene->graphs[sides[i] - 'A'], parts[i + 1], error);
    if (vertices[i] == CP_NONE)
      return FALSE;
  }
  *value = measure(scene, quantity, vertices);
  return TRUE;
}

char *
cp_scene_fill_caption(const CpScene *scene, const char *caption, GError **error)
{
  g_autoptr(GString) text = g_string_new(NULL);

  for (const char *open; (open = strchr(caption, '{')) && strchr(open, '}');) {
    g_autofree char *name = g_strndup(open + 1, strcspn(open + 1, "}"));
    double value;

    if (!evaluate(scene, name, &value, error))
      return NULL;
    g_string_append_len(text, caption, open - caption);
    if (isnan(value))
      g_string_append(text, "?");
    else
      g_string_append_printf(text, value == round(value) ? "%'.0f" : "%.2f", value);
    caption = strchr(open, '}') + 1;
  }
  return g_strconcat(text->str, caption, NULL);
}

/* A number with decimals stands for all that round to it. */
static gboolean
evaluate_side(const CpScene *scene, char *text, double *value, double *margin, GError **error)
{
  char *end;
  const char *point = strchr(g_strstrip(text), '.');

  *value = g_ascii_strtod(text, &end);
  if (end == text || *end)
    return evaluate(scene, text, value, error);
  if (point)
    *margin = fabs(0.5 * pow(10, -(double)strspn(point + 1, "0123456789")));
  if (strpbrk(text, "eE"))
    *margin = 0;
  return TRUE;
}

gboolean
cp_scene_check_claim(const CpScene *scene, const char *claim, gboolean *holds, GError **error)
{
  const char *sign = strpbrk(claim, "<=>");

  if (!sign) {
    g_set_error(error, CP_ERROR, CP_ERROR_FORMAT, _("“%s” compares nothing: use =, <, >, <= or >="),
                claim);
    return FALSE;
  }

  gboolean or_equal = *sign == '=' || sign[1] == '=';
  g_autofree char *left = g_strndup(claim, sign - claim);
  g_autofree char *right = g_strdup(sign + 1 + (sign[1] == '='));
  double margin = 0;
  double x;
  double y;
  if (!evaluate_side(scene, left, &x, &margin, error) ||
      !evaluate_side(scene, right, &y, &margin, error))
    return FALSE;
  if (are_tied(x, y))
    *holds = or_equal;
  else
    *holds = *sign == '<' ? x < y : *sign == '>' ? x > y : fabs(x - y) <= margin;
  return TRUE;
}
