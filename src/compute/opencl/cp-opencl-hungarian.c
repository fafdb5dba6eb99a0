/* Launches kernels/assign-hungarian.cl. */
#include "cp-assign-ops.h"

#include "cp-opencl.h"

#include <math.h>

#define SMALL_GROUP 32
#define SMALL_PROBLEM 128
#define STAGE_DONE 9
#define NODE_BYTES 24
/* These keep a launch short enough for cancelling, and for a desktop's watchdog. */
#define BUDGET_CELLS ((guint64)1 << 24)
#define GROUPS_PER_UNIT 32

/* As in the kernel. */
typedef struct {
  guint64 first_cell;
  guint64 step[2];
  guint count[2];
  guint first_line;
  guint stage;
  double highest, lowest, levels[4];
  guint counters[10];
} State;

typedef struct {
  double dual;
  guint partner;
} Line;

static State
first_state(const CpBlock *block, guint first_line)
{
  int rows = block->rows > block->columns; /* their side */
  State state = {.first_cell = block->first_cell,
                 .first_line = first_line,
                 .stage = block->rows == 0 || block->columns == 0 ? STAGE_DONE : 0,
                 .highest = -INFINITY,
                 .lowest = INFINITY};

  state.count[rows] = block->rows;
  state.count[!rows] = block->columns;
  state.step[rows] = block->stride;
  state.step[!rows] = 1;
  return state;
}

static void
read_answer(const CpBlock *block, const Line *lines, CpAssignment *assignment)
{
  gboolean tall = block->rows > block->columns;
  const Line *rows = lines + (tall ? block->columns : 0);
  const Line *columns = lines + (tall ? 0 : block->rows);

  if (block->rows == 0 || block->columns == 0)
    return;
  for (guint i = 0; i < block->rows; i++) {
    assignment->row_duals[i] = rows[i].dual;
    if (rows[i].partner != CP_NONE)
      cp_matching_pair(assignment->matching, i, rows[i].partner);
  }
  for (guint j = 0; j < block->columns; j++)
    assignment->column_duals[j] = columns[j].dual;
}

void
cp_opencl_hungarian(const CpBuffer *cells, CpPrecision precision, guint count,
                    const CpBlock *blocks, CpAssignment **assignments)
{
  CpBackend *backend = cells->backend;
  g_autofree State *states = g_new(State, count);
  gsize n_lines = 0, longest = 0, items = SMALL_GROUP;

  for (guint k = 0; k < count; k++) {
    states[k] = first_state(&blocks[k], n_lines);
    n_lines += blocks[k].rows + blocks[k].columns;
    longest = MAX(longest, states[k].count[1]);
  }
  while (longest > SMALL_PROBLEM &&
         2 * items <= MIN(2 * cp_opencl(backend)->group, cp_opencl(backend)->largest_group))
    items *= 2;

  g_autoptr(CpBuffer) state_buffer = cp_buffer_new(backend, count * sizeof(State), states);
  g_autoptr(CpBuffer) line_buffer = cp_buffer_new(backend, n_lines * sizeof(Line), NULL);
  g_autoptr(CpBuffer) node_buffer = cp_buffer_new(backend, n_lines * NODE_BYTES, NULL);
  guint wave = cp_opencl(backend)->compute_units * GROUPS_PER_UNIT * SMALL_GROUP / items;

  for (guint first = 0; first < count && !cp_backend_stopped(backend);) {
    CpGrid grid = {{MIN(wave, count - first)}, {items}, .least_items = SMALL_GROUP};

    cp_opencl_run(backend, "assign-hungarian", "hungarian", precision, grid, CP_ARG_BUFFER(cells),
                  CP_ARG_BUFFER(state_buffer), CP_ARG_UINT(first), CP_ARG_BUFFER(line_buffer),
                  CP_ARG_BUFFER(node_buffer), CP_ARG_ULONG(BUDGET_CELLS));
    cp_buffer_read(state_buffer, first * sizeof(State), grid.groups[0] * sizeof(State),
                   states + first);
    while (first < count && states[first].stage == STAGE_DONE)
      first++;
  }

  g_autofree Line *lines = g_new(Line, n_lines + 1);
  cp_buffer_read(line_buffer, 0, n_lines * sizeof(Line), lines);
  for (guint k = 0; k < count && !cp_backend_stopped(backend); k++)
    read_answer(&blocks[k], lines + states[k].first_line, assignments[k]);
}
