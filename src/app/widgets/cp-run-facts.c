#include "cp-run-facts.h"

#include "cp-widgets.h"

#include <glib/gi18n.h>

/* An automatic ρ can come out as 0 too, but rules nothing out. */
static gboolean
must_be_equal(const char *name, const GArray *asked)
{
  for (guint i = 0; asked && i < asked->len; i++)
    if (g_ascii_strcasecmp(g_array_index(asked, CpAttributeUse, i).name, name) == 0)
      return g_array_index(asked, CpAttributeUse, i).rho == 0;
  return FALSE;
}

/* What was asked for is NULL for edges, which nothing rules out. */
static void
name_attributes(GString *text, const GArray *uses, const GArray *asked)
{
  for (guint i = 0; i < uses->len; i++) {
    CpAttributeUse use = g_array_index(uses, CpAttributeUse, i);

    g_string_append(text, text->len > 0 ? ", " : "");
    if (must_be_equal(use.name, asked))
      g_string_append_printf(text, _("%s (must be equal)"), use.name);
    else
      g_string_append_printf(text, _("%s (ρ %.4g)"), use.name, use.rho);
  }
}

static const char *
get_stop_format(const CpResult *result)
{
  guint n = result->iterations;

  if (result->status == CP_STATUS_CONVERGED)
    return ngettext("Converged in %u iteration", "Converged in %u iterations", n);
  if (result->status == CP_STATUS_DIAMETER)
    return ngettext("%u iteration, the diameter", "%u iterations, the diameter", n);
  return ngettext("%u iteration, the limit", "%u iterations, the limit", n);
}

void
cp_facts_add_result(GtkGrid *grid, const CpResult *result, const CpOptions *options)
{
  g_autoptr(GString) attributes = g_string_new(NULL);
  guint rounds = result->refinement_rounds;

  if (result->isomorphic)
    cp_facts_add(grid, NULL, _("The graphs are isomorphic: every vertex and edge has a partner."));
  cp_facts_add(grid, _("GASM"), get_stop_format(result), result->iterations);
  if (result->method == CP_METHOD_REFINED)
    cp_facts_add(grid, _("Refinement"), ngettext("%u round", "%u rounds", rounds), rounds);
  name_attributes(attributes, result->vertex_attributes, options->vertex_attributes);
  name_attributes(attributes, result->edge_attributes, NULL);
  cp_facts_add(grid, _("Attributes"), "%s", attributes->len > 0 ? attributes->str : _("None used"));
  cp_facts_add(grid, _("Structural quality"), "%.3f", result->final.structural_quality);
  cp_facts_add(grid, _("Device"), "%s", result->device);
  if (result->used_complement)
    cp_facts_add(grid, NULL, _("The graphs are dense, so GASM iterated on their complements."));
  for (guint i = 0; i < result->notes->len; i++)
    cp_facts_add(grid, NULL, "%s", (char *)g_ptr_array_index(result->notes, i));
}
