/* An assignment problem on some of a matrix's lines, of which only a shortlist of cells is known.
 *
 * Rows and columns are treated alike. Every line has a dual that is no lower than its side's floor,
 * and regret = row dual + column dual − score is zero on pairs. The matching is the heaviest of its
 * size once no cell has negative regret and every unpaired line sits on the floor. */
#pragma once

#include "cp-assign-ops.h"

enum {
  CP_ROWS,
  CP_COLUMNS
};

typedef struct {
  double score;
  guint row;
  guint column;
} CpCell;

typedef struct {
  double score;
  guint other;
} CpLink;

typedef struct {
  double dual;
  double score; /* of its pair */
  guint partner;
} CpLine;

typedef struct {
  guint count;
  guint *index; /* each line's place in the matrix */
  CpLine *lines;
  double floor;
  guint *start; /* line k's links are start[k] .. start[k + 1] − 1; NULL until they are needed */
  CpLink *links;
} CpSide;

typedef struct {
  CpScanner *scanner;
  CpBackend *backend;
  CpSide sides[2];
  GArray *news; /* of CpCell: offered, but not yet among the links */
  /* Regret above −tolerance × (|row dual| + |column dual| + blur) is rounding. */
  double tolerance;
  double blur;
  guint stalls;
} CpMarket;

/* Takes the two lists of lines. Nothing is paired, and all duals are zero. */
CpMarket *cp_market_new(CpScanner *scanner, guint n_rows, guint *rows, guint n_columns,
                        guint *columns);
void cp_market_free(CpMarket *market);

static inline void
cp_market_offer(CpMarket *market, guint row, guint column, double score)
{
  g_array_append_val(market->news, ((CpCell){score, row, column}));
}

static inline gboolean
cp_market_undercuts(const CpMarket *market, double value, double dual, double other_dual)
{
  return value - dual > market->tolerance * (ABS(dual) + ABS(other_dual) + market->blur);
}

/* Counts rounds that mended nothing but rounding, which could chase itself for ever. */
void cp_market_set_stalls(CpMarket *market, guint stalls);

/* Moves the offered cells into the rows' links; returns how many were not there yet. */
guint cp_market_absorb(CpMarket *market);
/* Builds the columns' links from the rows'. */
void cp_market_link_columns(CpMarket *market);
/* Raises duals and parts pairs until no link has negative regret; returns the number of faults. */
guint cp_market_repair(CpMarket *market);
guint cp_market_count_unpaired(const CpMarket *market, int side);

/* Solves the problem on the shortlist, from duals that leave no link a negative regret. A search
 * that needs more than `patience` lines is put off, and FALSE returned. */
gboolean cp_market_augment(CpMarket *market, guint patience);

/* Solves the whole problem from the columns' duals. A draft may leave a few lines unpaired. */
void cp_market_clear(CpMarket *market, gboolean draft);
/* Sets each column's dual to the least that the given rows, at the given duals, allow. */
void cp_market_price_columns(CpMarket *market, guint count, const guint *rows, const double *duals);
/* Gives a new market of at most CP_GATHER_CELLS cells all its links, and its rows their duals. */
void cp_market_list_everything(CpMarket *market);
/* For each column, a few of the best among the listed rows, as an array of CpCell whose rows are
 * places in the list. */
GArray *cp_market_scan_columns(const CpMarket *market, guint count, const guint *rows,
                               const double *duals, guint seed);
/* The offers of some rows, given by their places in the matrix, at the columns' present duals. */
CpRowOffers *cp_market_scan_rows(const CpMarket *market, guint count, const guint *rows,
                                 guint seed);

typedef struct {
  double *sums[2]; /* of each line, by its place in the matrix */
  double total;
} CpSurvey;

/* Finds opening prices and clears a market whose lines are in falling order of their sums. */
void cp_market_run(CpMarket *market, const CpSurvey *survey, gboolean draft);

void cp_market_fail_too_large(CpBackend *backend);

/* Fills in a blank assignment. */
void cp_market_solve(const CpDense *scores, CpAssignment *assignment);
/* Solves again, at their own scale, the pairs that are too small for their duals to resolve. */
void cp_market_sharpen(const CpDense *scores, CpAssignment *assignment);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpMarket, cp_market_free)
