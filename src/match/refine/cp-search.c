#include "cp-search.h"

#include "cp-anneal.h"
#include "cp-embed.h"
#include "cp-grow.h"
#include "cp-symmetry.h"

#define ROUNDS 16
#define FIRST_BETA 0.05
#define LAST_BETA 1
#define TIE_BREAKING_NOISE 0.01
/* Biases that hold a pair fast, and that steer clear of it. */
#define HELD 20
#define SHUNNED (-6)

/* Growth starts from up to so many pairs, and annealing from one part in so many of them. */
#define MOST_SEEDS 12
#define PATCHES 16
/* One proposal may try so many growths, within one part in so many of the budget. */
#define MOST_GROWTHS 24
#define GROWTH_SHARE 4

/* Work is in nanoseconds of one core, roughly. Beyond the first annealing the search may spend the
 * budget, or a smaller one when it starts from an earlier answer. */
#define BUDGET 6e8
#define BUDGET_AGAIN 4e7
#define MOST_PROPOSALS 21
#define SWAP_WORK 3.0
#define EMBEDDING_WORK 1e4 /* at most, for each cell */
#define GROWTH_WORK 4      /* for each vertex, times its degree cubed */
/* A candidate is sampled as it settles only if climbing took under one part in so many of the
 * budget. */
#define CHEAP_SHARE 12

/* A candidate that loses no more than this share of the sparser graph's edges needs no rival. */
#define NEARLY_ALL 0.002
/* Nor does one whose objective, within this share, was reached this many times more. */
#define SAME_OBJECTIVE 0.002
#define ENOUGH_CONFIRMATIONS 4
/* Above this surplus for each pair, chance is ruled out without a second annealing. */
#define OVERWHELMING 6
/* A graph of up to so many edges is always sought whole in the other. */
#define SMALL_PATTERN 2000

typedef struct {
  CpRun *run;
  const CpModel *first_model;
  const CpMatching *start; /* obeys the hard rules, and has as many pairs as they allow */
  double budget;
  CpAnnealer *annealer; /* made when first needed */
  GPtrArray *candidates;
  CpRandom random;
  double work;
  double settling; /* the work that the last candidate took */
} Search;

static CpCandidate *
best_of(const Search *search)
{
  return search->candidates->pdata[0];
}

static gboolean
may_be_chance(const Search *search)
{
  const CpCandidate *best = best_of(search);

  return cp_model_surplus(best->model, best->matching) <
         OVERWHELMING * cp_matching_count_pairs(best->matching);
}

/* Takes the proposal, completes it from the best matching so far, and ranks it. */
static void
propose(Search *search, CpShortlist *proposal, gboolean independent)
{
  const CpModel *model = search->first_model; /* so that no candidate has had longer to learn */
  CpMatching *matching =
      cp_matching_copy(search->candidates->len > 0 ? best_of(search)->matching : search->start);
  guint place = 0;

  cp_shortlist_impose(proposal, model->problem, matching);

  CpCandidate *candidate = cp_candidate_new(model, matching, proposal);
  candidate->independent = independent;
  if (!cp_backend_stopped(search->run->backend))
    search->settling =
        SWAP_WORK * (double)cp_candidate_settle(
                        candidate, (guint64)(search->budget / CHEAP_SHARE / SWAP_WORK),
                        cp_random_bits(&search->random), search->run->backend->cancellable);
  search->work += search->settling;
  while (place < search->candidates->len &&
         ((CpCandidate *)search->candidates->pdata[place])->merit >= candidate->merit)
    place++;
  g_ptr_array_insert(search->candidates, (int)place, candidate);
}

static void
propose_pairs(Search *search, const CpMatching *pairs, gboolean independent)
{
  propose(search, cp_shortlist_new_pairs(cp_model_smaller_side(search->first_model), pairs),
          independent);
}

/* Completes the schedule with the usual values. */
static void
anneal(Search *search, const CpModel *model, CpSchedule schedule)
{
  if (!search->annealer)
    search->annealer = cp_annealer_new(search->run, cp_model_smaller_side(model));
  schedule.rounds = ROUNDS;
  schedule.first_beta = MAX(schedule.first_beta, FIRST_BETA);
  schedule.last_beta = LAST_BETA;
  schedule.noise = MAX(schedule.noise, TIE_BREAKING_NOISE);
  schedule.seed = (guint32)cp_random_bits(&search->random);
  search->work += ROUNDS * cp_anneal_estimate_work(model);
  propose(search, cp_annealer_run(search->annealer, model, &schedule), schedule.bias <= 0);
}

/* Few patches are true ones, so several are grown, from any candidate, and the best is proposed. */
static void
regrow(Search *search)
{
  const CpModel *model = best_of(search)->model;
  double limit = search->work + search->budget / GROWTH_SHARE;
  guint tries =
      may_be_chance(search) ? CLAMP(model->problem->a->n_vertices / 16, 1, MOST_GROWTHS) : 2;
  g_autoptr(CpMatching) fittest = NULL;
  double highest = -INFINITY;

  for (guint i = 0; i < tries && (i == 0 || search->work < limit); i++) {
    const CpCandidate *source =
        search->candidates->pdata[cp_random_below(&search->random, search->candidates->len)];
    g_autoptr(CpMatching) patch =
        cp_pick_patch(search->first_model, &search->random, source->matching,
                      1 + cp_random_below(&search->random, MOST_SEEDS));

    search->work += SWAP_WORK * (double)cp_grow(model, patch, &search->random,
                                                search->run->backend->cancellable);

    double objective =
        cp_model_objective(model, patch) - cp_model_constant(model, cp_matching_count_pairs(patch));
    if (!fittest || objective > highest) {
      highest = objective;
      g_clear_pointer(&fittest, cp_matching_free);
      fittest = g_steal_pointer(&patch);
    }
  }
  propose_pairs(search, fittest, FALSE);
}

static void
reanneal_from_patch(Search *search)
{
  const CpMatching *best = best_of(search)->matching;
  g_autoptr(CpMatching) patch = cp_pick_patch(search->first_model, &search->random, best,
                                              2 + MIN(best->n_a, best->n_b) / PATCHES);

  anneal(search, best_of(search)->model, (CpSchedule){.biased = patch, .bias = HELD});
}

static void
embed(Search *search)
{
  const CpModel *model = search->first_model;
  guint pattern = cp_embed_find_pattern(model);
  guint n_a = model->problem->a->n_vertices;
  guint n_b = model->problem->b->n_vertices;
  gboolean lopsided = 2 * MIN(n_a, n_b) < MAX(n_a, n_b);
  double work = MIN(lopsided ? search->budget : search->budget / 4, EMBEDDING_WORK * n_a * n_b);

  /* A host of the same size has no room to leave edges out. */
  for (int induced = n_a != n_b; pattern != CP_NONE && induced >= 0; induced--) {
    g_autoptr(CpMatching) found = cp_embed(model, pattern, induced, (guint64)(work / SWAP_WORK),
                                           &search->random, search->run->backend->cancellable);

    if (found) {
      propose_pairs(search, found, TRUE);
      return;
    }
  }
}

static gboolean
is_beyond_doubt(const Search *search)
{
  const CpCandidate *best = best_of(search);

  return cp_candidate_count_lost(best) <= NEARLY_ALL * cp_model_count_conservable(best->model) &&
         cp_model_surplus(best->model, best->matching) > 0;
}

/* The number of proposals that found the best objective again. */
static guint
count_confirmations(const Search *search)
{
  double best = best_of(search)->merit;
  double margin = SAME_OBJECTIVE * fabs(best_of(search)->objective);
  guint count = 1;

  while (count < search->candidates->len &&
         ((CpCandidate *)search->candidates->pdata[count])->merit > best - margin)
    count++;
  return count - 1;
}

/* Finds the mirror image of a nearly symmetric graph's match; and if the graphs are unrelated,
 * quite another match that is as good. */
static void
anneal_elsewhere(Search *search)
{
  anneal(search, search->first_model,
         (CpSchedule){.biased = best_of(search)->matching, .bias = SHUNNED});
}

static void
anneal_as_learned(Search *search)
{
  anneal(search, best_of(search)->model, (CpSchedule){0});
}

static void
anneal_in_haste(Search *search)
{
  double first_beta = FIRST_BETA * exp(1.5 * cp_random_uniform(&search->random));

  anneal(search, search->first_model, (CpSchedule){.first_beta = first_beta, .noise = 1});
}

static void
try_rivals(Search *search)
{
  static void (*const ways[])(Search *) = {
      anneal_elsewhere, anneal_as_learned,   regrow, reanneal_from_patch, anneal_in_haste,
      regrow,           reanneal_from_patch,
  };
  const CpModel *model = search->first_model;
  double n = model->side[cp_model_smaller_side(model)].graph->n_vertices;
  double annealing = ROUNDS * cp_anneal_estimate_work(model);
  double settling = search->settling;
  double growth = n * (4 * n + GROWTH_WORK * pow(model->mean_degree, 3)) + 3 * settling;

  search->work = 0;
  for (guint turn = 0; turn < MOST_PROPOSALS && !cp_backend_stopped(search->run->backend); turn++) {
    void (*way)(Search *) = ways[turn % G_N_ELEMENTS(ways)];
    gboolean needed = turn == 0 && search->budget == BUDGET && may_be_chance(search);

    if (is_beyond_doubt(search) || count_confirmations(search) >= ENOUGH_CONFIRMATIONS)
      break;
    if (!needed && search->work + settling + (way == regrow ? growth : annealing) > search->budget)
      continue;

    /* Growth is cheap, so it goes on for as long as it pays. */
    double before = 0;
    do {
      before = best_of(search)->objective;
      way(search);
    } while (way == regrow && best_of(search)->objective > before + SAME_OBJECTIVE * fabs(before) &&
             search->work < 2 * search->budget);
  }
}

static Search
search_new(CpRun *run, const CpModel *model, const CpMatching *start, double budget)
{
  return (Search){
      .run = run,
      .first_model = model,
      .start = start,
      .budget = budget,
      .candidates = g_ptr_array_new_with_free_func((GDestroyNotify)cp_candidate_free),
      .random = {run->problem->options->seed},
  };
}

static GPtrArray *
finish(Search *search)
{
  const CpCandidate *best = best_of(search);
  guint conservable = cp_model_count_conservable(search->first_model);

  if (!cp_backend_stopped(search->run->backend) &&
      cp_candidate_count_lost(best) > NEARLY_ALL * conservable &&
      (conservable <= SMALL_PATTERN || may_be_chance(search)))
    embed(search);
  if (conservable > 0)
    try_rivals(search);
  g_clear_pointer(&search->annealer, cp_annealer_free);
  return search->candidates;
}

GPtrArray *
cp_search(CpRun *run, const CpModel *model, const CpMatching *known)
{
  Search search = search_new(run, model, run->result->gasm.vertices, BUDGET);
  g_autoptr(CpMatching) bare =
      known ? NULL : cp_find_bare_isomorphism(run->problem, run->backend->cancellable);

  anneal(&search, model, (CpSchedule){.watched = TRUE});
  if (known || bare)
    propose_pairs(&search, known ? known : bare, TRUE);

  /* With exact attributes on its edges, GASM alone can be the better start. */
  g_autoptr(CpCandidate) gasm = cp_candidate_new(model, cp_matching_copy(search.start), NULL);
  if (gasm->objective > best_of(&search)->objective / 2 && !is_beyond_doubt(&search))
    propose_pairs(&search, gasm->matching, FALSE);
  return finish(&search);
}

GPtrArray *
cp_search_again(CpRun *run, const CpModel *model, const CpMatching *start, CpShortlist *hints,
                gboolean upset)
{
  Search search = search_new(run, model, start, upset ? BUDGET : BUDGET_AGAIN);

  propose(&search, hints, FALSE);
  if (upset)
    anneal(&search, model, (CpSchedule){.watched = TRUE});
  return finish(&search);
}
