#include "cp-export.h"

#include <math.h>

static void
append_number(GString *csv, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (!isnan(number))
    g_string_append(csv, g_ascii_formatd(text, sizeof text, "%.10g", number));
}

static void
append_row(GString *csv, const CpSweepPoint *point, CpMethod method)
{
  append_number(csv, point->value);
  g_string_append_printf(csv, ",%s,%u", method == CP_METHOD_GASM ? "gasm" : "refined",
                         point->n_trials);
  for (CpMeasure measure = 0; measure < CP_N_MEASURES; measure++) {
    append_number(g_string_append_c(csv, ','), point->tallies[method][measure].mean);
    append_number(g_string_append_c(csv, ','), cp_sweep_point_get_error(point, method, measure));
  }
  g_string_append_c(csv, '\n');
}

void
cp_sweep_append_csv(const CpSweep *sweep, GString *csv)
{
  g_string_append(csv, cp_knobs[sweep->knob].keyword);
  g_string_append(csv, ",method,trials,accuracy,accuracy_error,structural_quality,"
                       "structural_quality_error\n");
  for (guint i = 0; i < sweep->n_points && sweep->points[i].n_trials > 0; i++) {
    append_row(csv, &sweep->points[i], CP_METHOD_GASM);
    if (sweep->method == CP_METHOD_REFINED)
      append_row(csv, &sweep->points[i], CP_METHOD_REFINED);
  }
}
