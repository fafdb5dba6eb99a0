/* The arithmetic behind one score: terms that are added up, then adjustments that take their sum to
 * the cell as a snapshot shows it.
 *
 * Runs are deterministic, so an explanation repeats the run as far as its step and reads the
 * solver's own matrices there. The functions that take a solver block. */
#pragma once

#include "cp-solver.h"

/* Beyond this many terms, the smallest are given as one remainder. */
#define CP_MOST_TERMS 200

typedef enum {
  CP_SUM_NONE,       /* a rule forbids the pair, and it scores −INFINITY */
  CP_SUM_ALONE,      /* no edge takes part: one term, the vertices' similarity */
  CP_SUM_START,      /* the similarities of the two vertices' edges */
  CP_SUM_NEIGHBOURS, /* cells of the iteration before */
  CP_SUM_ENDS,       /* the same, for a pair of edges */
  CP_SUM_EDGES,      /* cells of the half-step before */
  CP_SUM_SUPPORT,    /* what each neighbour says in a round of refinement */
  CP_SUM_SAMPLES,    /* one term: the share of the sampled matchings that hold the pair */
  CP_SUM_SYMMETRY,   /* one term: 1 if some isomorphism holds the pair */
} CpSumKind;

typedef struct {
  CpEdge cell;  /* the vertices that it comes from: the source in A, the target in B */
  CpEdge edges; /* likewise the edges that bring it, or CP_NONE */
  guint side;   /* in refinement, whose neighbour speaks: 0 for A's; the cell is its best reason */
  double weight;
  double value; /* the term is weight × value */
} CpSummand;

typedef enum {
  CP_ADJUST_SIMILARITY, /* × (V + H) */
  CP_ADJUST_PIN,        /* × what a pin puts in V's place */
  CP_ADJUST_MEAN,       /* ÷ the number of pairs of edges */
  CP_ADJUST_NO_EDGES,   /* × the mean similarity of edges */
  CP_ADJUST_LARGEST,    /* ÷ the largest sum in the matrix */
  CP_ADJUST_BETA,       /* × β / 2 */
  CP_ADJUST_AFFINITY,   /* + what the attributes say, with noise */
  CP_ADJUST_RIVALS,     /* + the column's price − the row's largest total */
  CP_ADJUST_EXP,        /* e to this power, which is raised to the operand if below it */
  CP_ADJUST_BALANCE,    /* × Sinkhorn's scalings of the row and the column */
  CP_ADJUST_DAMPING,    /* × the share of a round's own opinion */
  CP_ADJUST_MEMORY,     /* + the rest, from the round before */
  CP_ADJUST_ORBIT,      /* ÷ the number of interchangeable partners */
} CpAdjustmentKind;

typedef enum {
  CP_OPERATION_ADD,
  CP_OPERATION_MULTIPLY,
  CP_OPERATION_DIVIDE,
  CP_OPERATION_EXP,
} CpOperation;

typedef struct {
  CpAdjustmentKind kind;
  CpOperation operation;
  double operand;
} CpAdjustment;

typedef enum {
  CP_ASK_VERTICES,
  CP_ASK_VERTICES_BY_EDGES, /* a GASM step's cell as the second half-step makes it */
  CP_ASK_EDGES,             /* a cell of the first half-step of a GASM iteration after the first */
} CpAsk;

typedef struct {
  CpPhase phase;
  guint iteration; /* as in a snapshot */
  CpAsk ask;
  guint a;
  guint b;
  const CpResult *previous; /* if the run was a rematch; only read while the question is put */
} CpQuestion;

typedef struct {
  CpQuestion question;
  CpSumKind kind;
  CpGraph *graphs[2]; /* whose edges are meant: A and B, or their complements */
  gboolean of_complements;
  GArray *terms; /* of CpSummand, the largest first */
  guint n_omitted;
  double omitted;      /* their sum */
  double sum;          /* of all the terms */
  GArray *adjustments; /* of CpAdjustment */
  double score;        /* what the adjustments make of the sum */
} CpExplanation;

/* Fails with CP_ERROR_OPTIONS if the run has no such step or cell. */
CpExplanation *cp_explain(CpSolver *solver, CpGraph *a, CpGraph *b, const CpOptions *options,
                          const CpQuestion *question, GCancellable *cancellable, GError **error);

/* A cell of a refined result's last snapshot, which no round made. The score is that cell. */
CpExplanation *cp_explain_result(const CpResult *result, const CpOptions *options, guint a, guint b,
                                 double score);
void cp_explanation_free(CpExplanation *explanation);

/* The scores of the edges on the way to a GASM iteration, from the vertices' scores before it as
 * their snapshot scales them. They are not scaled again. */
typedef struct {
  guint iteration;
  CpGraph *graphs[2]; /* as in an explanation */
  gboolean of_complements;
  CpMatrix *scores;
} CpHalfStep;

/* Whether there are steps, and few enough edges in them to look at. */
gboolean cp_half_steps_fit(const CpGraph *a, const CpGraph *b, const CpOptions *options);

/* Blocks, but not for long; any thread may call it. */
CpHalfStep *cp_half_step_new(CpGraph *a, CpGraph *b, const CpOptions *options, guint iteration,
                             GCancellable *cancellable, GError **error);
void cp_half_step_free(CpHalfStep *half_step);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpExplanation, cp_explanation_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpHalfStep, cp_half_step_free)
