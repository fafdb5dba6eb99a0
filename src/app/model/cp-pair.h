/* What a proofreader is told about a pair, or about a vertex without a partner. */
#pragma once

#include <glib.h>

/* A pair is called confident from this chance of being right. */
#define CP_CONFIDENT 0.9

typedef enum {
  CP_PAIR_MOVED,     /* by the last solve */
  CP_PAIR_DISPLACED, /* a verdict has taken the partner away */
  CP_PAIR_CORRECTED, /* pinned, against the result */
  CP_PAIR_ACCEPTED,
  CP_PAIR_ALONE, /* ruled to have no partner */
  CP_PAIR_UNMATCHED,
  CP_PAIR_FORBIDDEN,
  CP_PAIR_UNCHECKED,
} CpPairStatus;

typedef struct {
  guint a; /* either may be CP_NONE */
  guint b;
  CpPairStatus status;
  gboolean is_checked; /* a verdict settles it */
  gboolean has_moved;
  gboolean is_wrong; /* by the truth */
  double confidence; /* NAN where the result gives none */
  const char *note;  /* borrowed; A's vertex's, else B's, else NULL */
} CpPair;

/* Translated; empty for an unchecked pair. */
const char *cp_pair_status_to_text(CpPairStatus status);
