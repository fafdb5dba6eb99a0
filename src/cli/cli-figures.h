/* Figures are drawn by a module that is loaded only when one is asked for, so that no other command
 * waits for cairo and Pango to load. */
#pragma once

#include "cp-result.h"
#include "cp-sweep.h"

/* The kinds of view that need no selection. */
#define CLI_FIGURE_VIEWS "side-by-side|overlay|differences"

typedef struct {
  CpResult *result;
  CpOptions *options;
  GArray *truth;     /* may be NULL */
  guint view;        /* an index into CLI_FIGURE_VIEWS */
  const char *color; /* "confidence", "degree" or a vertex attribute; NULL for partners */
  GPtrArray *notes;  /* gets sentences for the user */
} CliMatchFigure;

/* Each render function returns the content of the file; see cp-sheet.h. */
typedef struct {
  gboolean (*check_path)(const char *path, GError **error);
  gboolean (*check_color)(const char *color, const CpGraph *a, const CpGraph *b, GError **error);
  GString *(*render_match)(const CliMatchFigure *figure, const char *path, GError **error);
  GString *(*render_sweep)(const CpSweep *sweep, const char *path, GError **error);
} CliFigures;

/* Loads the module, and fails unless the path names a format that it writes. */
const CliFigures *cli_figures_load(const char *path, GError **error);
