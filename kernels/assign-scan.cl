/* The assignment's passes over a matrix; cp-assign-ops.h has their contracts. */
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define ROW_OFFERS 8
#define HANDS 4
#define ROW_ITEMS 64
/* Loads that each work item keeps in flight. */
#define AHEAD 8

typedef struct {
  double bound;
  double score[ROW_OFFERS];
  uint column[ROW_OFFERS];
} RowOffers;

static uint
scatter(uint seed, uint line, uint bound)
{
  return mul_hi(mix32(line * 0x9e3779b9u + seed * 0x85ebca6bu), bound);
}

static double
allowed_part(real cell)
{
  return cell > -INFINITY ? cell : 0;
}

/* A group for each row. */
kernel void
sum_rows(global const real *scores, ulong stride, uint columns, global double *sums)
{
  local double parts[ROW_ITEMS];
  global const real *row = scores + get_group_id(0) * stride;
  uint item = get_local_id(0);
  double sum = 0;

#pragma unroll 8
  for (uint j = item; j < columns; j += ROW_ITEMS)
    sum += allowed_part(row[j]);
  parts[item] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item == 0) {
    for (uint k = 1; k < ROW_ITEMS; k++)
      sum += parts[k];
    sums[get_group_id(0)] = sum;
  }
}

/* An item for each column and hand of rows. */
kernel void
sum_columns(global const real *scores, ulong stride, uint rows, uint columns, global double *sums)
{
  uint j = get_global_id(0), hand = get_global_id(1);
  double sum = 0;

  if (j >= columns)
    return;
#pragma unroll 8
  for (uint i = hand; i < rows; i += HANDS)
    sum += allowed_part(scores[i * stride + j]);
  sums[hand * stride + j] = sum;
}

/* `lines` holds the rows, then the columns. */
kernel void
gather(global const real *scores, ulong stride, uint count, global const uint *lines,
       global double *cells)
{
  uint k = get_global_id(0);

  if (k < count)
    cells[k] = scores[lines[k] * stride + lines[count + k]];
}

/* A group for each listed row. Each item finds the best two among its columns; the best of those
 * winners are offered, and the rest give the bound. */
kernel void
scan_rows(global const real *scores, ulong stride, uint columns, global const uint *rows,
          global const double *duals, uint seed, global RowOffers *all_offers)
{
  local double values[ROW_ITEMS], seconds[ROW_ITEMS];
  uint item = get_local_id(0), i = rows[get_group_id(0)];
  global const real *row = scores + i * stride;
  global RowOffers *offers = all_offers + get_group_id(0);
  uint blocks = (columns + AHEAD * ROW_ITEMS - 1) / (AHEAD * ROW_ITEMS);
  uint block = scatter(seed, i, blocks), turn = scatter(~seed, i, AHEAD * ROW_ITEMS);
  double best = -INFINITY, second = -INFINITY;
  uint column = NONE;

  for (uint done = 0; done < blocks; done++, block = block + 1 < blocks ? block + 1 : 0) {
    double value[AHEAD];

#pragma unroll
    for (uint k = 0; k < AHEAD; k++) {
      uint j = (block * AHEAD + (k ^ turn / ROW_ITEMS)) * ROW_ITEMS + item;

      value[k] = j < columns ? row[j] - duals[j] : -INFINITY;
    }
#pragma unroll
    for (uint k = 0; k < AHEAD; k++) {
      if (value[k] > best) {
        second = best;
        best = value[k];
        column = (block * AHEAD + (k ^ turn / ROW_ITEMS)) * ROW_ITEMS + item;
      } else if (value[k] > second) {
        second = value[k];
      }
    }
  }
  values[item] = best;
  seconds[item] = second;
  barrier(CLK_LOCAL_MEM_FENCE);

  uint rank = 0;
  for (uint other = 0; other < ROW_ITEMS; other++)
    rank += values[other] > best || (values[other] == best && (other ^ turn) < (item ^ turn));
  if (rank < ROW_OFFERS) {
    offers->column[rank] = column;
    offers->score[rank] = column != NONE ? row[column] : 0;
  } else if (rank == ROW_OFFERS) {
    for (uint other = 0; other < ROW_ITEMS; other++)
      best = fmax(best, seconds[other]);
    offers->bound = best;
  }
}

/* An item for each column and hand. The places follow the cells in the answer. */
kernel void
scan_columns(global const real *scores, ulong stride, uint columns, uint count,
             global const uint *rows, global const double *duals, uint seed, global double *cells)
{
  global uint *places = (global uint *)(cells + HANDS * stride);
  uint j = get_global_id(0), hand = get_global_id(1);
  uint held = (count + HANDS - 1 - hand) / HANDS, winner = NONE;
  uint turn = scatter(seed, get_group_id(0) * HANDS + hand, held);
  double best = -INFINITY;

  if (j >= columns)
    return;
  for (uint done = 0; done < held; done += AHEAD) {
    double value[AHEAD];
    uint place[AHEAD];

#pragma unroll
    for (uint k = 0; k < AHEAD; k++) {
      uint card = min(done + k, held - 1) + turn;

      place[k] = (card < held ? card : card - held) * HANDS + hand;
      value[k] = scores[rows[place[k]] * stride + j] - duals[place[k]];
    }
#pragma unroll
    for (uint k = 0; k < AHEAD; k++)
      if (value[k] > best) {
        best = value[k];
        winner = place[k];
      }
  }
  places[hand * stride + j] = winner;
  cells[hand * stride + j] = winner != NONE ? scores[rows[winner] * stride + j] : 0;
}
