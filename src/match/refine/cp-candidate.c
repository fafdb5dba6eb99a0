#include "cp-candidate.h"

#include "cp-chain.h"

#define SETTLING_SWEEPS 6
#define SETTLING_WORK 5000000

CpCandidate *
cp_candidate_new(const CpModel *model, CpMatching *matching, CpShortlist *hints)
{
  CpCandidate candidate = {matching, cp_model_copy(model), hints};

  cp_model_fit(candidate.model, matching);
  candidate.objective = cp_model_objective(candidate.model, matching);
  return g_memdup2(&candidate, sizeof candidate);
}

void
cp_candidate_free(CpCandidate *candidate)
{
  cp_matching_free(candidate->matching);
  cp_model_free(candidate->model);
  g_free(candidate->hints);
  g_free(candidate);
}

guint
cp_candidate_count_lost(const CpCandidate *candidate)
{
  const CpModelSide *side = candidate->model->side;

  return cp_model_count_conservable(candidate->model) -
         cp_matching_count_conserved(candidate->matching, side[CP_A].graph, side[CP_B].graph);
}

/* Sampling crosses the low ridges at which climbing stops. */
static void
wander(CpChain *chain, CpCandidate *candidate)
{
  g_autoptr(CpMatching) peak = cp_matching_copy(candidate->matching);

  g_free(cp_chain_sample(chain, SETTLING_SWEEPS, SETTLING_WORK));
  cp_chain_climb(chain, 0);
  if (cp_model_objective(candidate->model, candidate->matching) < candidate->objective) {
    cp_matching_free(candidate->matching);
    candidate->matching = g_steal_pointer(&peak);
  }
  cp_model_fit(candidate->model, candidate->matching);
  candidate->objective = cp_model_objective(candidate->model, candidate->matching);
}

/* The objective also values the pairs that lack an edge in both graphs. But whoever seeks one graph
 * in another wants all of its edges, unless attributes speak against that. */
double
cp_favour_whole(const CpModel *model)
{
  const CpProblem *problem = model->problem;
  gboolean has_attributes = problem->options->vertex_matrix || !cp_model_edges_are_alike(model);

  for (guint k = 0; k < problem->vertex_factors->len; k++)
    has_attributes |= !cp_factor_must_be_equal(problem->vertex_factors->pdata[k]);
  return cp_model_count_conservable(model) * (has_attributes ? 0.5 : 100);
}

guint64
cp_candidate_settle(CpCandidate *candidate, guint64 cheap, guint64 seed, GCancellable *cancellable)
{
  g_autoptr(CpChain) chain =
      cp_chain_new(candidate->model, candidate->matching, candidate->hints, seed, cancellable);

  cp_chain_look_far(chain);
  cp_chain_climb(chain, 0);
  cp_chain_learn(chain);
  candidate->objective = cp_model_objective(candidate->model, candidate->matching);
  if (cp_swaps_get_work(chain->swaps) < cheap)
    wander(chain, candidate);
  candidate->merit = candidate->objective;
  if (cp_candidate_count_lost(candidate) == 0)
    candidate->merit += cp_favour_whole(candidate->model);
  return cp_swaps_get_work(chain->swaps);
}
