#include "cp-explanation-words.h"

#include <glib/gi18n.h>
#include <math.h>

static const char *const gists[] = {
    [CP_SUM_NONE] = N_("A rule forbids this pair, so it has no score."),
    [CP_SUM_ALONE] = N_("No edge takes part, so only the attributes count."),
    [CP_SUM_START] = N_("The start adds up how alike the two vertices’ edges are."),
    [CP_SUM_NEIGHBOURS] = N_("Earlier scores, each times the pairs of edges that bring it."),
    [CP_SUM_ENDS] = N_("Two edges add up the earlier scores of their ends."),
    [CP_SUM_EDGES] = N_("Two vertices add up the scores of their edges."),
    [CP_SUM_SUPPORT] = N_("Each neighbour votes by how likely it is to have a partner opposite."),
    [CP_SUM_SAMPLES] = N_("No round made this: it is how often good matchings hold the pair."),
    [CP_SUM_SYMMETRY] = N_("No round made this: interchangeable partners get even odds."),
};

static const struct {
  const char *name;
  const char *meaning;
} adjustments[] = {
    [CP_ADJUST_SIMILARITY] = {N_("likeness"),
                              N_("How alike the two vertices’ attributes are, plus the noise")},
    [CP_ADJUST_PIN] = {N_("pin"), N_("A pinned pair starts with the weight of a whole row")},
    [CP_ADJUST_MEAN] = {N_("pairs"), N_("Without the structure, the mean counts and not the sum")},
    [CP_ADJUST_NO_EDGES] = {N_("edges"), N_("The mean likeness of two edges")},
    [CP_ADJUST_LARGEST] = {N_("largest"), N_("The largest sum in the matrix, which becomes 1")},
    [CP_ADJUST_BETA] = {N_("β / 2"), N_("β rises every round, so that the votes count for more")},
    [CP_ADJUST_AFFINITY] = {N_("likeness"),
                            N_("What is known of the two vertices themselves, plus the noise")},
    [CP_ADJUST_RIVALS] = {N_("rivals"), N_("The column’s price, less the row’s best total")},
    [CP_ADJUST_BALANCE] = {N_("balance"),
                           N_("Sinkhorn’s scaling, which makes rows and columns add up to 1")},
    [CP_ADJUST_DAMPING] = {N_("damping"), N_("A round moves the score only part of the way")},
    [CP_ADJUST_MEMORY] = {N_("kept"), N_("The rest comes from the score in the round before")},
    [CP_ADJUST_ORBIT] = {N_("partners"), N_("The partners that a symmetry exchanges")},
};

char *
cp_dup_edge_name(const CpGraph *graph, guint edge)
{
  return g_strconcat(graph->labels[graph->edges[edge].source], graph->directed ? "→" : "–",
                     graph->labels[graph->edges[edge].target], NULL);
}

char *
cp_dup_number(double number)
{
  return g_strdup_printf("%s%.3g", number < 0 ? "−" : "", fabs(number));
}

static char *
dup_pair_name(const CpExplanation *explanation, CpEdge pair, gboolean of_edges)
{
  CpGraph *const *graphs = explanation->graphs;

  if (!of_edges)
    return g_strconcat(graphs[0]->labels[pair.source], " ↔ ", graphs[1]->labels[pair.target], NULL);

  g_autofree char *a = cp_dup_edge_name(graphs[0], pair.source);
  g_autofree char *b = cp_dup_edge_name(graphs[1], pair.target);
  return g_strconcat(a, " ↔ ", b, NULL);
}

char *
cp_explanation_dup_title(const CpExplanation *explanation)
{
  const CpQuestion *question = &explanation->question;

  return dup_pair_name(explanation, (CpEdge){question->a, question->b},
                       question->ask == CP_ASK_EDGES);
}

const char *
cp_explanation_get_gist(const CpExplanation *explanation)
{
  if (explanation->of_complements && explanation->kind == CP_SUM_NEIGHBOURS)
    return _("Earlier scores, each times the pairs of missing edges that bring it.");
  if (explanation->of_complements && explanation->kind == CP_SUM_EDGES)
    return _("Two vertices add up the scores of their missing edges.");
  return _(gists[explanation->kind]);
}

char *
cp_summand_dup_figure(const CpSummand *term)
{
  g_autofree char *value = cp_dup_number(term->value);

  return term->weight == 1 ? g_steal_pointer(&value)
                           : g_strdup_printf("%.0f × %s", term->weight, value);
}

char *
cp_summand_dup_source(const CpSummand *term, const CpExplanation *explanation)
{
  switch (explanation->kind) {
  case CP_SUM_ALONE:
    return g_strdup(_("likeness"));
  case CP_SUM_SAMPLES:
    return g_strdup(_("share of the samples"));
  case CP_SUM_SYMMETRY:
    return g_strdup(term->value > 0 ? _("possible") : _("not listed"));
  case CP_SUM_SUPPORT:
    return g_strdup_printf(_("from %s"),
                           explanation->graphs[term->side]
                               ->labels[term->side ? term->cell.target : term->cell.source]);
  case CP_SUM_START:
  case CP_SUM_EDGES:
    return dup_pair_name(explanation, term->edges, TRUE);
  default:
    return dup_pair_name(explanation, term->cell, FALSE);
  }
}

const char *
cp_adjustment_get_name(const CpAdjustment *adjustment)
{
  return _(adjustments[adjustment->kind].name);
}

const char *
cp_adjustment_get_meaning(const CpAdjustment *adjustment)
{
  return _(adjustments[adjustment->kind].meaning);
}
