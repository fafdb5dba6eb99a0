#include "cp-resume.h"

#include "cp-anneal.h"

/* An answer is upset when the rules overturn so many pairs that were likelier right than wrong. */
#define UPSETTING_PAIRS 3

/* The allowed matching with most pairs, and of those the most of the earlier ones. */
static CpMatching *
mend(CpRun *run, const CpMatching *earlier, GError **error)
{
  const CpProblem *problem = run->problem;
  g_autoptr(CpMatching) mended = cp_matching_copy(earlier);
  gboolean sound = cp_matching_count_pairs(earlier) == MIN(earlier->n_a, earlier->n_b);

  /* Mostly a pin only takes a swap. */
  for (guint u = 0; u < mended->n_a; u++)
    if (problem->pins->of_a[u] != CP_NONE) {
      guint old = mended->of_a[u];
      guint rival = mended->of_b[problem->pins->of_a[u]];

      cp_matching_pair(mended, u, problem->pins->of_a[u]);
      if (old != CP_NONE && rival != CP_NONE && rival != u)
        cp_matching_pair(mended, rival, old);
    }
  for (guint u = 0; sound && u < mended->n_a; u++)
    sound = mended->of_a[u] == CP_NONE || cp_problem_allows(problem, u, mended->of_a[u]);
  if (sound)
    return g_steal_pointer(&mended);

  g_autofree CpShortlist *pairs = cp_shortlist_new_pairs(CP_A, mended);
  g_autoptr(CpDense) scores = cp_run_spread(run, pairs);
  return cp_run_assign(run, scores, error);
}

gboolean
cp_run_resume(CpRun *run, GError **error)
{
  const CpResult *previous = run->previous;
  CpMatching *gasm = mend(run, previous->gasm.vertices, error);

  if (!gasm)
    return FALSE;
  run->result->gasm = cp_outcome_new(run->problem, gasm);
  run->result->iterations = previous->iterations;
  run->result->status = previous->status;
  run->result->used_complement = previous->used_complement;
  run->resumed = mend(run, previous->final.vertices, error);
  return run->resumed != NULL;
}

GPtrArray *
cp_resume_search(CpRun *run, const CpModel *model)
{
  const CpResult *previous = run->previous;
  guint side = cp_model_smaller_side(model);
  CpShortlist *hints = cp_shortlist_new_pairs(side, run->resumed);
  guint overturned = 0;

  for (guint u = 0; u < run->resumed->n_a; u++) {
    const CpAlternative *others = &previous->alternatives[(gsize)u * CP_N_ALTERNATIVES];

    overturned += previous->confidence[u] > 0.5 &&
                  !cp_problem_allows(run->problem, u, previous->final.vertices->of_a[u]);
    for (guint k = 0; k < CP_N_ALTERNATIVES && others[k].b != CP_NONE; k++)
      cp_shortlist_add(hints, side == CP_A ? u : others[k].b, side == CP_A ? others[k].b : u,
                       1e-5F);
  }
  return cp_search_again(run, model, run->resumed, hints,
                         previous->unrelated || overturned >= UPSETTING_PAIRS);
}
