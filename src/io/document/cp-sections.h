/* The parts of a document. Reading may leave one half made; its owner frees it as usual. */
#pragma once

#include "cp-archive.h"
#include "cp-result.h"

void cp_archive_graph(CpArchive *archive, CpGraph **graph);

/* Optional. */
void cp_archive_points(CpArchive *archive, const char *name, guint length, CpPoint **points);

/* Of CpVerdict. Reading appends. */
void cp_archive_verdicts(CpArchive *archive, const char *name, const CpGraph *a, const CpGraph *b,
                         GArray *verdicts);

void cp_archive_options(CpArchive *archive, const CpGraph *a, const CpGraph *b, CpOptions *options);
void cp_archive_result(CpArchive *archive, CpGraph *a, CpGraph *b, gboolean with_scores,
                       CpResult **result);
