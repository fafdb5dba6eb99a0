/* What the colour or the size of vertices stands for, on one scale for both graphs. */
#pragma once

#include "cp-frame.h"
#include "cp-palette.h"

typedef enum {
  CP_CHANNEL_PLAIN, /* partners share a colour; all have one size */
  CP_CHANNEL_CONFIDENCE,
  CP_CHANNEL_DEGREE,
  CP_CHANNEL_ATTRIBUTE,
} CpChannelKind;

typedef struct {
  CpChannelKind kind;
  const char *attribute; /* interned */
} CpChannel;

/* The values of a channel. It borrows the categories' names from the graphs. */
typedef struct {
  CpChannel channel;
  double low;
  double high;
  const char *categories[CP_N_CATEGORY_COLORS]; /* the commonest first */
  guint n_categories;                           /* 0 for numbers */
  gboolean has_others;                          /* rarer categories, or missing values */
  /* For each vertex, its category's index or its place from low, 0, to high, 1; NAN if it has
   * neither. NULL for the plain channel. */
  double *values[CP_N_SIDES];
} CpScale;

/* Either graph, and the frame, may be NULL. */
void cp_scale_init(CpScale *scale, CpChannel channel, CpGraph *const graphs[CP_N_SIDES],
                   const CpFrame *frame);
void cp_scale_clear(CpScale *scale);

const char *cp_scale_get_title(const CpScale *scale);
CpColor cp_scale_get_color(const CpScale *scale, double value);
/* Times the usual radius. The area follows the value; for confidence, the doubt. */
double cp_scale_get_size(const CpScale *scale, double value);
