#include "cp-figure.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define SEPARATOR " · "

static void add_part(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);

static void
add_part(GString *text, const char *format, ...)
{
  va_list arguments;

  if (text->len > 0 && text->str[text->len - 1] != '\n')
    g_string_append(text, SEPARATOR);
  va_start(arguments, format);
  g_string_append_vprintf(text, format, arguments);
  va_end(arguments);
}

static void
add_step(GString *text, const CpSubject *subject)
{
  const CpFrame *frame = subject->frame;

  if (frame->result)
    add_part(text, _("Result"));
  else
    add_part(text,
             frame->snapshot->phase == CP_PHASE_GASM ? _("GASM, iteration %u")
                                                     : _("Refinement, round %u"),
             frame->snapshot->iteration);
  if (!cp_frame_has_matching(frame))
    return;
  add_part(text, _("%'u of %'u edges conserved"), frame->edges_conserved,
           MIN(frame->edges->n_a, frame->edges->n_b));
  if (subject->truth && subject->truth->len > 0)
    add_part(text, _("accuracy %.1f%%"),
             100 * cp_matching_accuracy(frame->vertices, subject->truth));
  if (frame->result && frame->result->unrelated)
    add_part(text, _("no better than unrelated graphs would give"));
}

static void
add_attributes(GString *text, const GArray *uses, const char *format)
{
  for (guint i = 0; i < uses->len; i++) {
    const CpAttributeUse *use = &g_array_index(uses, CpAttributeUse, i);
    g_autofree char *rho =
        isnan(use->rho) ? g_strdup(_("auto")) : g_strdup_printf("%.4g", use->rho);

    add_part(text, format, use->name, rho);
  }
}

static void
add_parameters(GString *text, const CpOptions *options, const CpResult *result)
{
  add_part(text, options->method == CP_METHOD_GASM ? _("GASM alone") : _("GASM with refinement"));
  if (result)
    add_part(
        text,
        g_dngettext(GETTEXT_PACKAGE, "%u GASM iteration", "%u GASM iterations", result->iterations),
        result->iterations);
  if (result && result->used_complement)
    add_part(text, _("on the complements"));
  if (!options->use_structure)
    add_part(text, _("structure ignored"));
  if (options->use_attributes) {
    add_attributes(text, result ? result->vertex_attributes : options->vertex_attributes,
                   _("vertex attribute %s (ρ %s)"));
    add_attributes(text, result ? result->edge_attributes : options->edge_attributes,
                   _("edge attribute %s (ρ %s)"));
  } else {
    add_part(text, _("attributes ignored"));
  }
  if (options->vertex_matrix || options->edge_matrix)
    add_part(text, _("outside similarities"));
  if (options->verdicts->len > 0)
    add_part(text,
             g_dngettext(GETTEXT_PACKAGE, "%u verdict", "%u verdicts", options->verdicts->len),
             options->verdicts->len);
  add_part(text, _("noise %g"), options->noise);
  add_part(text, _("seed %llu"), (unsigned long long)options->seed);
  add_part(text, "Counterpart %s", CP_VERSION);
}

char *
cp_figure_dup_caption(const CpFigure *figure)
{
  GString *text = g_string_new(NULL);

  add_step(text, &figure->comparison->subject);
  g_string_append_c(text, '\n');
  add_parameters(text, figure->options, figure->result);
  return g_string_free(text, FALSE);
}
