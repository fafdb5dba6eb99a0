/* Says what a match found, to people and to scripts. */
#pragma once

#include "cp-read.h"
#include "cp-result.h"

/* All borrowed. */
typedef struct {
  const CpResult *result;
  const CpImport *imports[2];
  gboolean direction_given[2];
  const GArray *truth;    /* of CpVerdict, or NULL */
  const GPtrArray *notes; /* on the truth, pins and matrices */
  double reading_seconds;
  double matching_seconds;
} CliReport;

void cli_report_append_summary(const CliReport *report, GString *text);
void cli_report_append_json(const CliReport *report, GString *json);
