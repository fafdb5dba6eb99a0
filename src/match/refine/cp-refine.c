#include "cp-refine.h"

#include "cp-anneal.h"
#include "cp-chain.h"
#include "cp-confidence.h"
#include "cp-resume.h"
#include "cp-symmetry.h"

#define N_CHAINS 4
#define SAMPLING_SWEEPS 50 /* for each chain, as is the next */
#define SAMPLING_WORK 4000000
#define PARALLEL_VERTICES 100
#define CLOSE_SHARE 0.5
/* The consensus of the samples is likelier to be right than the single best matching, unless its
 * objective falls short by more than this share. */
#define CONSENSUS_SLACK 0.01
/* A swap overrules the consensus only if it gains this much. */
#define CLEARLY_BETTER 1.5F

/* Up to this many cells, someone who watches sees the annealing even when the answer is known. */
#define WATCHABLE_CELLS 4e6

static gboolean
is_close(const CpCandidate *candidate, const CpCandidate *best)
{
  guint same = 0;

  for (guint u = 0; u < best->matching->n_a; u++)
    same += best->matching->of_a[u] != CP_NONE &&
            candidate->matching->of_a[u] == best->matching->of_a[u];
  return same >= CLOSE_SHARE * cp_matching_count_pairs(best->matching) &&
         candidate->objective >= best->objective - CONSENSUS_SLACK * fabs(best->objective);
}

/* Swaps rarely make a change that takes several at once, so chains start from each candidate that
 * is close to the best. */
static CpShortlist *
sample(CpRun *run, const GPtrArray *candidates)
{
  const CpCandidate *best = candidates->pdata[0];
  guint side = cp_model_smaller_side(best->model);
  CpShortlist *probabilities = cp_shortlist_new(side, best->model->side[side].graph->n_vertices);
  g_autoptr(GPtrArray) starts = g_ptr_array_new();

  for (guint k = 0; k < candidates->len && starts->len < N_CHAINS; k++)
    if (k == 0 || is_close(candidates->pdata[k], best))
      g_ptr_array_add(starts, candidates->pdata[k]);

  CpShortlist *seen[N_CHAINS];
#pragma omp parallel for schedule(dynamic) if (probabilities->n_rows > PARALLEL_VERTICES)
  for (guint k = 0; k < N_CHAINS; k++) {
    const CpCandidate *start = starts->pdata[k % starts->len];
    g_autoptr(CpMatching) matching = cp_matching_copy(start->matching);
    g_autoptr(CpChain) chain =
        cp_chain_new(best->model, matching, start->hints, run->problem->options->seed + k,
                     run->backend->cancellable);

    seen[k] =
        cp_chain_sample(chain, SAMPLING_SWEEPS, run->previous ? SAMPLING_WORK / 2 : SAMPLING_WORK);
  }
  for (guint k = 0; k < N_CHAINS; k++) {
    for (guint u = 0; u < probabilities->n_rows; u++)
      for (guint i = 0; i < CP_SHORTLIST_LENGTH; i++)
        cp_shortlist_add(probabilities, u, seen[k]->rows[u].partner[i],
                         seen[k]->rows[u].weight[i] / N_CHAINS);
    g_free(seen[k]);
  }
  return probabilities;
}

/* Moves the best candidate to the matching with the most pairs expected right. */
static void
reach_consensus(CpRun *run, CpCandidate *best, const CpShortlist *probabilities)
{
  g_autoptr(CpMatching) matching = cp_matching_copy(best->matching);
  CpCandidate consensus = {matching, best->model};

  cp_shortlist_impose(probabilities, run->problem, matching);

  g_autoptr(CpChain) chain = cp_chain_new(best->model, matching, probabilities,
                                          run->problem->options->seed, run->backend->cancellable);
  cp_chain_climb(chain, CLEARLY_BETTER);
  consensus.objective = cp_model_objective(best->model, matching);

  gboolean was_whole =
      cp_candidate_count_lost(best) == 0 && cp_candidate_count_lost(&consensus) > 0;
  if (!was_whole &&
      consensus.objective >= best->objective - CONSENSUS_SLACK * fabs(best->objective)) {
    cp_matching_free(best->matching);
    best->matching = g_steal_pointer(&matching);
    best->objective = consensus.objective;
  }
}

static void
conclude(CpRun *run, const CpFindings *findings)
{
  CpResult *result = run->result;

  result->gasm.objective = cp_model_objective(findings->answer->model, result->gasm.vertices);
  result->final = cp_outcome_new(run->problem, cp_matching_copy(findings->answer->matching));
  result->final.objective = findings->answer->objective;
  result->isomorphic = findings->is_isomorphism && run->problem->options->use_structure &&
                       cp_matching_count_pairs(result->final.vertices) == result->a->n_vertices;
  cp_assess(findings, result, run->backend->cancellable);
}

static CpShortlist *
accept_isomorphism(CpRun *run, const CpModel *model, const CpMatching *isomorphism)
{
  g_autoptr(CpCandidate) answer = cp_candidate_new(model, cp_matching_copy(isomorphism), NULL);
  CpShortlist *probabilities = cp_spread_over_orbits(isomorphism, run->result->orbit_b);

  run->result->by_symmetry = TRUE;
  conclude(run, &(CpFindings){answer, probabilities, .is_isomorphism = TRUE});
  return probabilities;
}

/* A small pair's answer is settled already; the search has only found its rivals. */
static CpShortlist *
accept_small(CpRun *run, const CpModel *model, GPtrArray *rivals)
{
  CpCandidate *answer = cp_candidate_new(model, cp_matching_copy(run->small.final), NULL);

  g_ptr_array_insert(rivals, 0, answer);

  CpShortlist *probabilities = sample(run, rivals);
  conclude(run, &(CpFindings){answer, probabilities, rivals});
  run->result->gasm.objective = run->small.gasm_objective;
  run->result->final.objective = run->small.objective;
  return probabilities;
}

static CpShortlist *
search_and_sample(CpRun *run, const CpModel *model, const CpMatching *isomorphism)
{
  g_autoptr(GPtrArray) candidates =
      run->previous && !isomorphism
          ? cp_resume_search(run, model)
          : cp_search(run, model, isomorphism ? isomorphism : run->small.final);

  if (cp_backend_stopped(run->backend))
    return NULL;
  if (run->small.final)
    return accept_small(run, model, candidates);

  CpCandidate *best = candidates->pdata[0];
  g_autoptr(GTimer) timer = g_timer_new();
  CpShortlist *probabilities = sample(run, candidates);
  double gasm_objective = cp_model_objective(best->model, run->result->gasm.vertices);

  reach_consensus(run, best, probabilities);
  if (gasm_objective > best->objective) {
    cp_matching_free(best->matching);
    best->matching = cp_matching_copy(run->result->gasm.vertices);
    best->objective = gasm_objective;
  }
  conclude(run, &(CpFindings){best, probabilities, candidates,
                              isomorphism && cp_is_isomorphism(run->problem, best->matching)});
  run->result->seconds.confidence = g_timer_elapsed(timer, NULL);
  return probabilities;
}

CpDense *
cp_run_refine(CpRun *run, GError **error)
{
  const CpProblem *problem = run->problem;
  CpResult *result = run->result;
  g_autoptr(CpModel) model = cp_model_new(problem);
  g_autoptr(CpMatching) isomorphism =
      cp_find_symmetries(problem, result->orbit_a, result->orbit_b, run->backend->cancellable);
  g_autofree CpShortlist *probabilities = NULL;
  double cells = (double)problem->a->n_vertices * problem->b->n_vertices;

  if (!cp_backend_check(run->backend, error))
    return NULL;
  /* Outside similarities may prefer one isomorphism to another, which takes a search. */
  if (isomorphism && !problem->options->vertex_matrix && !problem->options->edge_matrix) {
    if (cp_recorder_is_watched(run->recorder) && !run->previous && cells <= WATCHABLE_CELLS)
      g_ptr_array_unref(cp_search(run, model, isomorphism));

    gboolean stands = run->previous && cp_is_isomorphism(problem, run->resumed);
    probabilities = accept_isomorphism(run, model, stands ? run->resumed : isomorphism);
  } else {
    probabilities = search_and_sample(run, model, isomorphism);
  }
  if (!cp_backend_check(run->backend, error))
    return NULL;

  g_autoptr(CpDense) p = cp_run_spread(run, probabilities);
  cp_run_show(run, p);
  if (problem->options->on_edges) {
    g_autofree CpShortlist *pairs = cp_shortlist_new_pairs(CP_A, result->final.vertices);

    g_clear_pointer(&p, cp_dense_free);
    p = cp_run_spread(run, pairs);
  }
  return cp_backend_check(run->backend, error) ? g_steal_pointer(&p) : NULL;
}

gboolean
cp_run_appraise(CpRun *run, GError **error)
{
  const CpProblem *problem = run->problem;
  CpResult *result = run->result;
  GCancellable *cancellable = run->backend->cancellable;
  g_autoptr(CpModel) model = cp_model_new(problem);
  g_autoptr(CpMatching) isomorphism =
      cp_find_symmetries(problem, result->orbit_a, result->orbit_b, cancellable);

  if (!cp_backend_check(run->backend, error))
    return FALSE;
  if (isomorphism && cp_is_isomorphism(problem, result->gasm.vertices)) {
    g_free(accept_isomorphism(run, model, result->gasm.vertices));
  } else {
    g_autoptr(CpCandidate) answer =
        cp_candidate_new(model, cp_matching_copy(result->gasm.vertices), NULL);
    g_autoptr(CpChain) chain =
        cp_chain_new(answer->model, answer->matching, NULL, problem->options->seed, cancellable);
    g_autofree CpShortlist *probabilities = cp_chain_weigh(chain);

    conclude(run, &(CpFindings){answer, probabilities});
  }
  return cp_backend_check(run->backend, error);
}

void
cp_run_trust_edges(CpRun *run)
{
  CpResult *result = run->result;
  g_autoptr(CpMatching) carried =
      cp_matching_carry_edges(result->final.vertices, result->a, result->b);
  g_autofree double *of_vertices = result->confidence;

  result->confidence = g_new0(double, result->a->n_edges + 1);
  for (guint e = 0; e < result->a->n_edges; e++)
    if (carried->of_a[e] != CP_NONE && carried->of_a[e] == result->pairs->of_a[e])
      result->confidence[e] =
          MIN(of_vertices[result->a->edges[e].source], of_vertices[result->a->edges[e].target]);
}
