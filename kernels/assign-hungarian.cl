/* The alternating-tree Hungarian method (Date and Nagi, Parallel Computing 57, 2016), started from
 * the prices of an ε-scaling auction. One work group solves one problem.
 *
 * Side 0 is the shorter. No dual sinks below its side's floor: zero for side 1, and for side 0 so
 * low that a line stays unpaired only when it must. Trees grow from unpaired lines above the floor,
 * and end at an unpaired line of the other side or where a dual meets the floor.
 *
 * The method is a loop of steps: all items work, teams pool their findings, one item decides what
 * comes next. A launch ends after a budget of cells, and the next takes over from the saved state.
 */
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define TEAMS 32
#define LARGEST_GROUP (2 * GROUP)
#define EPSILON_RATIO 6
/* The auction only finds prices, so a round may stop with bidders left. */
#define BIDS_PER_LINE 24
#define MOST_ROOTS 256
#define FRONTIER_SLICE 64
/* What a step costs beside its cells. */
#define STEP_CELLS 8192

enum {
  START,
  SURVEY,
  RELEASE,
  BID,
  REDUCE,
  PLANT,
  GROW,
  JOIN,
  AUGMENT,
  DONE
};

/* The host knows these two; see cp-opencl-hungarian.c. */
typedef struct {
  ulong first_cell;
  ulong step[2]; /* cells from one line of a side to the next */
  uint count[2];
  uint first_line;
  uint stage;
  double highest, lowest, epsilon, floor, level, floor_level;
  uint side, head, queued, bids_left, roots, expanded, members, endings, sinking, unused;
} State;

typedef struct {
  double dual;
  uint partner;
} Line;

typedef struct {
  double distance;
  uint parent; /* far side: the near line it was reached from; near side: its root */
  uint mark;   /* far side: whether it is in a tree; a root: the far line where its tree ends */
  uint queue;  /* these two are lists, one entry a line of the side */
  uint forest;
} Node;

typedef struct {
  double best, second, lowest;
  uint line;
} Finding;

typedef struct {
  local State *state;
  global const real *cells;
  global Line *near, *far;
  global Node *near_nodes, *far_nodes;
  uint n_near, n_far;
  ulong near_step, far_step;
  double floor;
} View;

/* Not returned, since Oclgrind cannot run an inlined function that returns a struct. */
static void
look(View *v, local State *state, global const real *cells, global Line *lines, global Node *nodes)
{
  uint side = state->side;
  uint near = state->first_line + side * state->count[0];
  uint far = state->first_line + !side * state->count[0];

  v->state = state;
  v->cells = cells + state->first_cell;
  v->near = lines + near;
  v->far = lines + far;
  v->near_nodes = nodes + near;
  v->far_nodes = nodes + far;
  v->n_near = state->count[side];
  v->n_far = state->count[!side];
  v->near_step = state->step[side];
  v->far_step = state->step[!side];
  v->floor = side == 0 ? state->floor : 0;
}

static double
score(const View *v, uint near, uint far)
{
  return v->cells[near * v->near_step + far * v->far_step];
}

/* Ties go by a hash, so that tied lines spread out and the order of work never matters. */
static bool
wins_tie(uint line, uint rival, uint chooser)
{
  return (line - chooser) * 0x9e3779b9u < (rival - chooser) * 0x9e3779b9u;
}

static void
pool(Finding *into, Finding other, uint chooser)
{
  bool better = other.best > into->best || (other.best == into->best && other.best > -INFINITY &&
                                            wins_tie(other.line, into->line, chooser));

  into->second = fmax(fmax(into->second, other.second), better ? into->best : other.best);
  into->lowest = fmin(into->lowest, other.lowest);
  into->best = better ? other.best : into->best;
  into->line = better ? other.line : into->line;
}

/* The line that a team scans in this step, or NONE. */
static uint
bidder(const View *v, uint team)
{
  bool scanning = v->state->stage == SURVEY || v->state->stage == BID || v->state->stage == REDUCE;

  return scanning && team < v->state->queued
             ? v->near_nodes[(v->state->head + team) % v->n_near].queue
             : NONE;
}

static void
scan(const View *v, uint line, uint first, uint step, Finding *finding)
{
#pragma unroll 4
  for (uint j = first; j < v->n_far; j += step) {
    double value = score(v, line, j) - v->far[j].dual;
    Finding cell = {value, -INFINITY, value, j};

    if (value > -INFINITY)
      pool(finding, cell, line);
  }
}

/* Unpairs everything and queues every near line. */
static void
release(const View *v, uint item, uint items)
{
  for (uint i = item; i < v->n_near; i += items) {
    v->near[i].partner = NONE;
    v->near_nodes[i].queue = i;
  }
  for (uint j = item; j < v->n_far; j += items) {
    v->far[j].partner = NONE;
    if (v->state->stage == START)
      v->far[j].dual = 0;
  }
}

/* The roots are the queue's last entries. */
static void
plant(const View *v, uint item, uint items)
{
  for (uint k = item; k < v->state->roots; k += items) {
    uint root = v->near_nodes[v->state->queued - 1 - k].queue;

    v->near_nodes[k].forest = root;
    v->near_nodes[root].distance = 0;
    v->near_nodes[root].parent = root;
    v->near_nodes[root].mark = NONE;
  }
  for (uint j = item; j < v->n_far; j += items) {
    v->far_nodes[j].distance = INFINITY;
    v->far_nodes[j].mark = false;
  }
}

/* Expands a slice of the frontier. Finds as `lowest` the distance of the nearest far line outside
 * the trees, and as `best` the negated distance at which a near line first meets the floor. */
static void
grow(const View *v, uint item, uint items, Finding *finding)
{
  uint first = v->state->expanded, end = min(v->state->members, first + FRONTIER_SLICE);

  for (uint j = item; j < v->n_far; j += items) {
    global Node *node = &v->far_nodes[j];
    double distance = node->distance, dual = v->far[j].dual;
    uint parent = node->parent;

    if (node->mark)
      continue;
    for (uint k = first; k < end; k++) {
      uint i = v->near_nodes[k].forest;
      double cell = score(v, i, j);
      double through = v->near_nodes[i].distance + fmax(v->near[i].dual - (cell - dual), 0);

      if (cell > -INFINITY &&
          (through < distance || (through == distance && wins_tie(i, parent, j)))) {
        distance = through;
        parent = i;
      }
    }
    node->distance = distance;
    node->parent = parent;
    finding->lowest = fmin(finding->lowest, distance);
  }
  for (uint k = first + item; k < end; k += items) {
    uint i = v->near_nodes[k].forest;
    Finding sinking = {-v->near_nodes[i].distance - fmax(v->near[i].dual - v->floor, 0), -INFINITY,
                       INFINITY, i};

    pool(finding, sinking, NONE);
  }
}

/* Far lines that have become tight join their parent's tree, with their partners. */
static void
join(const View *v, uint item, uint items)
{
  for (uint j = item; j < v->n_far; j += items) {
    global Node *node = &v->far_nodes[j];

    if (node->mark || node->distance > v->state->level)
      continue;

    uint root = v->near_nodes[node->parent].parent, partner = v->far[j].partner;
    node->mark = true;
    if (partner == NONE) {
      atomic_min(&v->near_nodes[root].mark, j);
      atomic_inc(&v->state->endings);
    } else {
      v->near_nodes[partner].distance = node->distance;
      v->near_nodes[partner].parent = root;
      v->near_nodes[atomic_inc(&v->state->members)].forest = partner;
    }
  }
}

/* Updates the duals, and flips the path of each tree that has ended. Trees share no line. */
static void
augment(const View *v, uint item, uint items)
{
  double level = v->state->level;

  for (uint j = item; j < v->n_far; j += items)
    if (v->far_nodes[j].mark)
      v->far[j].dual += level - v->far_nodes[j].distance;
  for (uint k = item; k < v->state->members; k += items) {
    uint i = v->near_nodes[k].forest;

    v->near[i].dual -= level - v->near_nodes[i].distance;
    for (uint j = k < v->state->roots ? v->near_nodes[i].mark : NONE; j != NONE;) {
      uint parent = v->far_nodes[j].parent, next = v->near[parent].partner;

      v->far[j].partner = parent;
      v->near[parent].partner = j;
      j = next;
    }
  }
}

static void
work(const View *v, uint item, uint items, Finding *finding)
{
  uint team_size = items / TEAMS, line = bidder(v, item / team_size), stage = v->state->stage;

  if (line != NONE)
    scan(v, line, item % team_size, team_size, finding);
  else if (stage == START || stage == RELEASE)
    release(v, item, items);
  else if (stage == PLANT)
    plant(v, item, items);
  else if (stage == GROW)
    grow(v, item, items, finding);
  else if (stage == JOIN)
    join(v, item, items);
  else if (stage == AUGMENT)
    augment(v, item, items);
}

static double
span(local const State *state)
{
  return state->highest > state->lowest ? state->highest - state->lowest : 1;
}

static void
pair(const View *v, uint near, uint far)
{
  v->near[near].partner = far;
  v->far[far].partner = near;
}

/* A bid that an earlier one of the same step has overtaken goes back into the queue. */
static void
bid(const View *v, uint line, Finding finding)
{
  local State *state = v->state;
  global Line *wanted = &v->far[finding.line];
  double cell = score(v, line, finding.line);
  double price = cell - fmax(finding.second, finding.best - span(state)) + state->epsilon;
  uint loser = line;

  if (price > wanted->dual) {
    loser = wanted->partner;
    wanted->dual = price;
    pair(v, line, finding.line);
  }
  if (loser != NONE)
    v->near_nodes[(state->head + state->queued++) % v->n_near].queue = loser;
}

static void
queue_unpaired(local State *state, global const Line *lines, global Node *nodes, uint count,
               double floor)
{
  state->queued = 0;
  for (uint k = 0; k < count; k++)
    if (lines[k].partner == NONE && lines[k].dual > floor)
      nodes[state->queued++].queue = k;
  state->roots = MOST_ROOTS;
}

static void
next_forest(const View *v)
{
  local State *state = v->state;

  if (state->queued == 0 && state->side == 0) {
    state->side = 1;
    queue_unpaired(state, v->far, v->far_nodes, v->n_far, 0);
  }
  state->roots = state->members = min(min(state->roots, (uint)MOST_ROOTS), state->queued);
  state->expanded = state->endings = 0;
  state->floor_level = INFINITY;
  state->stage = state->queued > 0 ? PLANT : DONE;
}

static void
after_scan(const View *v, local const Finding *findings, uint team_size)
{
  local State *state = v->state;
  uint scanned = min(state->queued, (uint)TEAMS);

  for (uint team = 0; team < scanned; team++) {
    Finding finding = findings[team * team_size];
    uint line = v->near_nodes[state->head].queue;

    state->head = (state->head + 1) % v->n_near;
    state->queued--;
    if (state->stage == SURVEY) {
      state->highest = fmax(state->highest, finding.best);
      state->lowest = fmin(state->lowest, finding.lowest);
    } else if (state->stage == REDUCE) {
      v->near[line].dual = fmax(finding.best, state->floor);
      if (finding.best >= state->floor && v->far[finding.line].partner == NONE)
        pair(v, line, finding.line);
    } else if (finding.line != NONE) {
      bid(v, line, finding);
    }
  }
  state->bids_left -= min(state->bids_left, max(scanned, min(v->n_near / 8, (uint)TEAMS)));

  if (state->stage == BID && (state->queued == 0 || state->bids_left == 0)) {
    state->epsilon /= EPSILON_RATIO;
    state->stage = RELEASE;
  } else if (state->stage == SURVEY && state->queued == 0) {
    double lowest = isfinite(state->lowest) ? state->lowest : 0;

    state->floor = -2 * (fabs(lowest) + v->n_near * span(state));
    state->epsilon = (state->highest - lowest) / EPSILON_RATIO;
    state->stage = RELEASE;
  } else if (state->queued == 0) {
    queue_unpaired(state, v->near, v->near_nodes, v->n_near, state->floor);
    next_forest(v);
  }
}

static void
after_growth(const View *v, local const Finding *findings, uint team_size)
{
  local State *state = v->state;
  Finding all = {-state->floor_level, -INFINITY, INFINITY, state->sinking};

  for (uint team = 0; team < TEAMS; team++)
    pool(&all, findings[team * team_size], NONE);
  state->floor_level = -all.best;
  state->sinking = all.line;
  state->expanded = min(state->members, state->expanded + FRONTIER_SLICE);
  if (state->expanded < state->members)
    return;

  state->level = fmin(all.lowest, state->floor_level);
  state->stage = all.lowest <= state->floor_level && isfinite(all.lowest) ? JOIN : AUGMENT;
  if (state->stage == AUGMENT) {
    global Line *sinking = &v->near[state->sinking];

    v->near_nodes[v->near_nodes[state->sinking].parent].mark = sinking->partner;
    sinking->partner = NONE;
  }
}

/* Trees that did not end were grown in vain, so the next forest has twice as many as did. */
static void
after_augmenting(const View *v)
{
  local State *state = v->state;
  uint end = state->queued, dropped = state->endings == 0 ? state->sinking : NONE;

  if (dropped != NONE)
    v->near[dropped].dual = v->floor;
  state->queued -= state->roots;
  for (uint k = state->queued; k < end; k++) {
    uint root = v->near_nodes[k].queue;

    if (v->near[root].partner == NONE && root != dropped)
      v->near_nodes[state->queued++].queue = root;
  }
  state->roots = max(2 * (end - state->queued), 2u);
  next_forest(v);
}

static void
decide(const View *v, local const Finding *findings, uint team_size)
{
  local State *state = v->state;
  uint stage = state->stage;

  if (stage == START || stage == RELEASE) {
    bool coarse = state->epsilon * v->n_near * v->n_near > span(state);

    state->stage = stage == START ? SURVEY : coarse ? BID : REDUCE;
    state->head = 0;
    state->queued = v->n_near;
    state->bids_left = BIDS_PER_LINE * v->n_near;
  } else if (stage == PLANT || stage == JOIN) {
    state->stage = state->endings > 0 ? AUGMENT : GROW;
  } else if (stage == GROW) {
    after_growth(v, findings, team_size);
  } else if (stage == AUGMENT) {
    after_augmenting(v);
  } else {
    after_scan(v, findings, team_size);
  }
}

static ulong
cells_of_step(const View *v)
{
  local const State *state = v->state;
  uint lines = state->stage == GROW   ? min(state->members - state->expanded, (uint)FRONTIER_SLICE)
               : bidder(v, 0) != NONE ? TEAMS
                                      : 1;

  return STEP_CELLS + (ulong)lines * v->n_far;
}

kernel void
hungarian(global const real *cells, global State *states, uint first_problem, global Line *lines,
          global Node *nodes, ulong budget)
{
  local State state;
  local Finding findings[LARGEST_GROUP];
  local ulong spent;
  uint item = get_local_id(0), items = get_local_size(0), team_size = items / TEAMS;

  if (item == 0) {
    state = states[first_problem + get_group_id(0)];
    spent = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  while (state.stage != DONE && spent < budget) {
    View view;
    Finding finding = {-INFINITY, -INFINITY, INFINITY, NONE};

    look(&view, &state, cells, lines, nodes);
    work(&view, item, items, &finding);
    findings[item] = finding;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (item % team_size == 0) {
      uint chooser = bidder(&view, item / team_size);

      for (uint k = 1; k < team_size; k++)
        pool(&finding, findings[item + k], chooser);
      findings[item] = finding;
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    if (item == 0) {
      spent += cells_of_step(&view);
      decide(&view, findings, team_size);
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  }
  if (item == 0)
    states[first_problem + get_group_id(0)] = state;
}
