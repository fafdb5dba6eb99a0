#include "cli-figures.h"

#include "cp-error.h"
#include "cp-figure.h"
#include "cp-sheet.h"
#include "cp-sweep-chart.h"

#include <glib/gi18n.h>

static CpChannel
find_channel(const char *name, const CpGraph *a, const CpGraph *b)
{
  if (!name)
    return (CpChannel){CP_CHANNEL_PLAIN};
  if (cp_attribute_find(a->vertex_attributes, name) ||
      cp_attribute_find(b->vertex_attributes, name))
    return (CpChannel){CP_CHANNEL_ATTRIBUTE, g_intern_string(name)};
  if (g_ascii_strcasecmp(name, "confidence") == 0)
    return (CpChannel){CP_CHANNEL_CONFIDENCE};
  return (CpChannel){g_ascii_strcasecmp(name, "degree") == 0 ? CP_CHANNEL_DEGREE
                                                             : CP_CHANNEL_PLAIN};
}

static gboolean
check_color(const char *color, const CpGraph *a, const CpGraph *b, GError **error)
{
  if (!color || find_channel(color, a, b).kind != CP_CHANNEL_PLAIN)
    return TRUE;
  g_set_error(error, CP_ERROR, CP_ERROR_OPTIONS,
              _("--figure-color takes confidence, degree or a vertex attribute, and neither graph "
                "has “%s”"),
              color);
  return FALSE;
}

/* As in the window, a graph stays in rings if Graphviz fails. */
static CpLayout *
lay_out(const CpGraph *graph, GPtrArray *notes)
{
  g_autoptr(GError) error = NULL;
  CpLayout *layout = graph->positions ? NULL : cp_layout_new_from_graphviz(graph, NULL, &error);

  if (error)
    g_ptr_array_add(
        notes, g_strdup_printf(_("The figure shows the vertices in rings: %s"), error->message));
  return layout ? layout : cp_layout_new(graph);
}

static GString *
render_match(const CliMatchFigure *request, const char *path, GError **error)
{
  static const CpViewKind kinds[] = {CP_VIEW_SIDE_BY_SIDE, CP_VIEW_OVERLAY, CP_VIEW_DIFFERENCES};
  CpResult *result = request->result;
  g_autoptr(CpFrame) frame = cp_frame_new(result->a, result->b, NULL, result,
                                          result->method == CP_METHOD_GASM, NULL, error);

  if (!frame)
    return NULL;

  /* Only the larger graph's layout shows, and a matrix shows none. */
  CpSubject subject = {{result->a, result->b},
                       .frame = frame,
                       .truth = request->truth,
                       .verdicts = request->options->verdicts,
                       .selected = {CP_NONE, CP_NONE},
                       .look = {kinds[request->view], 1,
                                .color = find_channel(request->color, result->a, result->b)}};
  for (CpSide side = 0; side < CP_N_SIDES; side++)
    subject.layouts[side] =
        side == cp_frame_get_guide(frame) && subject.look.kind != CP_VIEW_DIFFERENCES
            ? lay_out(subject.graphs[side], request->notes)
            : cp_layout_new(subject.graphs[side]);

  g_autoptr(CpComparison) comparison = cp_comparison_new(&subject);
  cp_layout_unref(subject.layouts[CP_SIDE_A]);
  cp_layout_unref(subject.layouts[CP_SIDE_B]);
  return cp_figure_render(
      &(CpFigure){comparison, request->options, result, NULL, "Sans", CP_HEAT_BY_PHASE, TRUE}, path,
      NULL, error);
}

const CliFigures cli_figures = {cp_sheet_check_path, check_color, render_match, cp_sweep_render};
