/* Refines the matching of one small pair by ruin and regrowth (Schrimpf et al., 2000). A move picks
 * a pair at random, parts the pairs around its two vertices, and grows the match back from it,
 * always by the free pair that adds most. It is kept unless it loses more than a random allowance.
 *
 * The objective is that of cp-model.h. The table holds the affinities, then the gains. A move costs
 * its size times the square of the degree. */

/* Values have the number of conserved edges in their lowest bits. */
#define EDGE_BITS 8
#define NAT (UNITS_PER_NAT << EDGE_BITS)
#define JITTER (NAT - 1) /* added at random as pairs are chosen */
#define ALLOWANCE (4 * NAT)
#define DRAWN_PARTNERS 4
#define MOST_RADIUS 4
#define MOST_EFFORTS 3
#define NO_VALUE (-0x7fffffff)

typedef struct {
  GLOBAL int *worth; /* each pair's affinity, plus the gains of the edges that it would conserve */
  uchar partners[2][SMALL_VERTICES];
  ulong paired[2];
  int value;
} State;

typedef struct {
  SmallSide side[2];
  GLOBAL const short *affinities;
  GLOBAL const short *gains;
  uint gain_steps[2];
  int edge_costs[2];
  ulong allowed[SMALL_VERTICES];
  ulong neighbours[2][2][SMALL_VERTICES]; /* [side][way], without loops */

  State now;
  State kept;
  ulong touched; /* the rows of worth in which the two may differ */
  int bar;       /* the value that the present move must reach to be kept */
  uint random;
} Search;

INLINE int
count_conserved(int value)
{
  return value & ((1 << EDGE_BITS) - 1);
}

INLINE uint
draw(Search *search)
{
  return mix32(search->random += 0x9e3779b9U);
}

INLINE uint
draw_below(Search *search, uint bound)
{
  return (draw(search) >> 16) * bound >> 16;
}

INLINE uint
draw_member(Search *search, ulong set)
{
  for (uint skipped = draw_below(search, count_bits(set)); skipped > 0; skipped--)
    set &= set - 1;
  return lowest_bit(set);
}

INLINE ulong
get_around(const Search *search, uint side, uint vertex)
{
  return search->neighbours[side][0][vertex] | search->neighbours[side][1][vertex];
}

/* Of the vertex's edges to those that are paired. */
INLINE int
get_cost(const Search *search, uint side, uint vertex)
{
  return search->edge_costs[side] *
         (count_bits(search->neighbours[side][0][vertex] & search->now.paired[side]) +
          count_bits(search->neighbours[side][1][vertex] & search->now.paired[side]));
}

/* Makes a pair, or with a sign of −1 parts it. */
INLINE void
toggle(Search *search, uint u, uint v, int sign)
{
  SmallSide a = search->side[0], b = search->side[1];

  search->now.value +=
      sign * (search->now.worth[u * b.n + v] - get_cost(search, 0, u) - get_cost(search, 1, v));
  search->touched |= get_around(search, 0, u);
  search->now.paired[0] ^= BIT(u);
  search->now.paired[1] ^= BIT(v);
  search->now.partners[0][u] = sign > 0 ? v : UNPAIRED;
  search->now.partners[1][v] = sign > 0 ? u : UNPAIRED;
  for (uint way = 0; way < a.n_ways; way++)
    FOR_EACH_LINK (e, a, way, u) {
      GLOBAL const short *gains = search->gains + e->edge * search->gain_steps[0];
      GLOBAL int *worth = search->now.worth + e->neighbour * b.n;

      if (e->neighbour != u)
        FOR_EACH_LINK (f, b, way, v)
          if (f->neighbour != v)
            worth[f->neighbour] +=
                sign * (gains[f->edge * search->gain_steps[1]] * (1 << EDGE_BITS) + 1);
    }
}

INLINE void
part_all(Search *search)
{
  uint cells = search->side[0].n * search->side[1].n;

  for (uint cell = 0; cell < cells; cell++)
    search->now.worth[cell] = search->affinities[cell] * (1 << EDGE_BITS);
  for (uint u = 0; u < SMALL_VERTICES; u++)
    search->now.partners[0][u] = search->now.partners[1][u] = UNPAIRED;
  search->now.paired[0] = search->now.paired[1] = 0;
  search->now.value = 0;
  search->touched = FIRST_BITS(search->side[0].n);
}

/* Where the pair (u, v) lets the match grow: the partners that would conserve an edge. */
INLINE ulong
open_frontier(const Search *search, uint u, uint v, ulong *options)
{
  ulong rows = 0;

  for (uint way = 0; way < search->side[0].n_ways; way++) {
    ulong free = search->neighbours[0][way][u] & ~search->now.paired[0];

    FOR_EACH_BIT (near, free)
      options[near] |= search->neighbours[1][way][v] & search->allowed[near];
    rows |= free;
  }
  return rows;
}

/* Whether the bar is out of reach, even if the missing pairs were worth the kept ones' mean. */
INLINE bool
is_hopeless(const Search *search)
{
  long all = count_bits(search->kept.paired[0]);
  long missing = all - count_bits(search->now.paired[0]);

  return all * search->now.value + missing * search->kept.value < all * search->bar;
}

/* Pairs every vertex that can be, or gives up. Where the frontier ends, a random one starts a new
 * patch. */
INLINE bool
grow(Search *search)
{
  uint n = search->side[1].n;
  ulong free = FIRST_BITS(search->side[0].n) & ~search->now.paired[0];
  ulong options[SMALL_VERTICES];
  ulong frontier = 0;
  ulong border = 0;
  uint salt = draw(search) | 1;

  FOR_EACH_BIT (u, free) {
    options[u] = 0;
    border |= get_around(search, 0, u);
  }
  FOR_EACH_BIT (u, border & search->now.paired[0])
    frontier |= open_frontier(search, u, search->now.partners[0][u], options);
  while (free) {
    int best = NO_VALUE;
    uint best_cell = 0;

    if (!frontier) {
      if (is_hopeless(search))
        return false;

      uint u = draw_member(search, free);

      options[u] = search->allowed[u] & ~search->now.paired[1];
      if (options[u])
        frontier = BIT(u);
      else
        free ^= BIT(u);
    }
    FOR_EACH_BIT (u, frontier) {
      ulong open = options[u] & ~search->now.paired[1];
      int cost = get_cost(search, 0, u);

      frontier ^= (ulong)(open == 0) << u;
      FOR_EACH_BIT (v, open) {
        uint cell = u * SMALL_VERTICES + v;
        uint hash = (cell + salt) * salt;
        int value = search->now.worth[u * n + v] - cost - get_cost(search, 1, v) +
                    (int)((hash ^ hash >> 15) * salt >> 16 & JITTER);

        best_cell = value > best ? cell : best_cell;
        best = MAX(value, best);
      }
    }
    if (best == NO_VALUE)
      continue;

    uint u = best_cell / SMALL_VERTICES, v = best_cell % SMALL_VERTICES;
    toggle(search, u, v, 1);
    free ^= BIT(u);
    frontier = (frontier ^ BIT(u)) | open_frontier(search, u, v, options);
  }
  return true;
}

/* The vertices within so many edges of one. */
INLINE ulong
find_ball(const Search *search, uint side, uint centre, uint radius)
{
  ulong ball = BIT(centre);

  for (ulong rim = ball; rim && radius > 0; radius--) {
    ulong next = 0;

    FOR_EACH_BIT (u, rim)
      next |= get_around(search, side, u);
    rim = next & ~ball;
    ball |= next;
  }
  return ball;
}

/* Of a few random partners, the one that is worth most, its present one aside. */
INLINE uint
draw_partner(Search *search, uint u)
{
  GLOBAL const int *worth = search->now.worth + u * search->side[1].n;
  uint present = search->now.partners[0][u];
  uint best = draw_member(search, search->allowed[u]);

  for (uint i = 1; i < DRAWN_PARTNERS; i++) {
    uint v = draw_member(search, search->allowed[u]);

    best = best == present || (v != present && worth[v] > worth[best]) ? v : best;
  }
  return best;
}

/* The vertices of A whose pairs lie around u or v, or conserve no edge. */
INLINE ulong
choose_ruin(Search *search, uint u, uint v)
{
  uint radius = 1 + draw_below(search, MOST_RADIUS);
  ulong ruined = find_ball(search, 0, u, radius);

  FOR_EACH_BIT (w, find_ball(search, 1, v, radius) & search->now.paired[1])
    ruined |= BIT(search->now.partners[1][w]);
  FOR_EACH_BIT (w, search->now.paired[0] & ~ruined) {
    int worth = search->now.worth[w * search->side[1].n + search->now.partners[0][w]];

    ruined |= (ulong)(count_conserved(worth) == 0) << w;
  }
  return ruined;
}

/* A quarter of the moves start afresh. Half of the rest grow back only from what was left. */
INLINE bool
move(Search *search, ulong pairable)
{
  uint u = draw_member(search, pairable);
  uint v = draw_partner(search, u);
  uint kind = draw_below(search, 8);

  if (kind < 2)
    part_all(search);
  else
    FOR_EACH_BIT (w, choose_ruin(search, u, v) & search->now.paired[0])
      toggle(search, w, search->now.partners[0][w], -1);
  if (kind < 5)
    toggle(search, u, v, 1);
  return grow(search);
}

/* Keeps a move or takes it back. Copying is quicker than making its changes in reverse. */
INLINE void
settle(Search *search, bool keep)
{
  State *to = keep ? &search->kept : &search->now;
  const State *from = keep ? &search->now : &search->kept;
  GLOBAL int *restrict copy = to->worth;
  GLOBAL const int *restrict original = from->worth;
  uint n = search->side[1].n;
  uint first = search->touched ? lowest_bit(search->touched) * n : 0;
  uint end = search->side[0].n * n;

  for (uint cell = first; cell < end; cell++)
    copy[cell] = original[cell];
  *to = *from;
  to->worth = copy;
  search->touched = 0;
}

INLINE void
start_search(Search *search, SmallGraphs batch, SmallTask task, GLOBAL const short *table)
{
  for (uint s = 0; s < 2; s++) {
    SmallSide side;

    find_side(&side, batch, s == 0 ? task.a : task.b);
    search->side[s] = side;
    search->edge_costs[s] = task.edge_costs[s] * (1 << EDGE_BITS);
    for (uint u = 0; u < side.n; u++) {
      search->neighbours[s][0][u] = search->neighbours[s][1][u] = 0;
      for (uint way = 0; way < side.n_ways; way++)
        FOR_EACH_LINK (link, side, way, u)
          search->neighbours[s][way][u] |= BIT(link->neighbour) & ~BIT(u);
    }
  }

  uint n = search->side[1].n;
  for (uint u = 0; u < search->side[0].n; u++) {
    search->allowed[u] = 0;
    for (uint v = 0; v < n; v++)
      search->allowed[u] |= (ulong)(table[u * n + v] != FORBIDDEN_AFFINITY) << v;
  }
  search->affinities = table;
  search->gains = table + search->side[0].n * n;
  search->gain_steps[0] = task.edges_differ ? search->side[1].n_edges : 0;
  search->gain_steps[1] = task.edges_differ ? 1 : 0;
}

/* The edges, loops aside, of the graph that has fewer. */
INLINE int
count_conservable(const Search *search)
{
  int ends[2] = {0, 0};

  for (uint s = 0; s < 2; s++)
    for (uint u = 0; u < search->side[s].n; u++)
      ends[s] += count_bits(search->neighbours[s][0][u]) + count_bits(search->neighbours[s][1][u]);
  return MIN(ends[0], ends[1]) / 2;
}

INLINE int
get_merit(const Search *search, int conservable, int whole_bonus)
{
  bool whole = count_conserved(search->now.value) == conservable;

  return search->now.value + (whole ? whole_bonus * (1 << EDGE_BITS) : 0);
}

/* Starts from the matching, and leaves the best one found there. */
INLINE void
run_small_search(SmallGraphs batch, SmallTask task, uint seed, GLOBAL const short *tables,
                 GLOBAL double *scratch, GLOBAL SmallMatching *matching)
{
  Search search;
  ulong pairable = 0;

  if (task.effort == 0)
    return;
  search.random = seed;
  start_search(&search, batch, task, tables + task.first_cell);

  uint n = search.side[0].n;
  search.now.worth = (GLOBAL int *)(scratch + task.first_scratch);
  search.kept.worth = search.now.worth + n * search.side[1].n;
  part_all(&search);
  for (uint u = 0; u < n; u++) {
    if (matching->of_a[u] != UNPAIRED)
      toggle(&search, u, matching->of_a[u], 1);
    pairable |= (ulong)(search.allowed[u] != 0) << u;
  }
  settle(&search, true);

  int conservable = count_conservable(&search);
  int best = get_merit(&search, conservable, task.whole_bonus);
  for (uint turn = 0, last = task.effort; pairable && turn < last; turn++) {
    search.bar = search.kept.value - (int)draw_below(&search, ALLOWANCE);
    if (!move(&search, pairable)) {
      settle(&search, false);
      continue;
    }

    int merit = get_merit(&search, conservable, task.whole_bonus);
    if (merit > best) {
      best = merit;
      last = MIN(turn + task.effort, MOST_EFFORTS * task.effort);
      for (uint u = 0; u < n; u++)
        matching->of_a[u] = search.now.partners[0][u];
    }
    settle(&search, search.now.value >= search.bar);
  }
}
