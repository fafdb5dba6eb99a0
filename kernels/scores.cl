/* The operations of cp-scores.h. Groups have GROUP items. */

#define GROUP 256

bool
is_masked(global const ushort *mask, ulong cell)
{
  return mask && (mask[cell / 16] >> (cell % 16) & 1);
}

/* A group to a row. */
kernel void
mask_cells(global real *x, ulong stride, uint columns, global const ushort *mask, real value)
{
  ulong row = get_group_id(0) * stride;

  for (uint j = get_local_id(0); j < columns; j += GROUP)
    if (is_masked(mask, row + j))
      x[row + j] = value;
}

kernel void
pick(global real *values, global const real *x, ulong stride, uint rows, global const uint *columns)
{
  uint row = get_global_id(0);

  if (row < rows)
    values[row] = columns[row] == NONE ? 0 : x[row * stride + columns[row]];
}

/* A group to a row. */
kernel void
find_best(global uint *best, global real *best_score, global const real *restrict x, ulong stride,
          uint columns, global const ushort *restrict mask)
{
  local real scores[GROUP];
  local uint places[GROUP];
  uint item = get_local_id(0);
  ulong row = get_group_id(0) * stride;
  real score = -INFINITY;
  uint place = NONE;

#pragma unroll 4
  for (uint j = item; j < columns; j += GROUP) {
    real cell = x[row + j];

    if (cell > score && !is_masked(mask, row + j)) {
      score = cell;
      place = j;
    }
  }
  scores[item] = score;
  places[item] = place;
  for (uint reach = GROUP / 2; reach > 0; reach /= 2) {
    uint other = item + reach;

    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < reach && (scores[other] > scores[item] ||
                         (scores[other] == scores[item] && places[other] < places[item]))) {
      scores[item] = scores[other];
      places[item] = places[other];
    }
  }
  if (item == 0) {
    best[get_group_id(0)] = places[0];
    best_score[get_group_id(0)] = scores[0];
  }
}

/* Each cell of the picture has `team` items of a group, which run down its columns. */
kernel void
draw_picture(global real *picture, ulong picture_stride, uint block, uint team,
             global const real *restrict x, ulong stride, uint rows, uint columns,
             global const ushort *restrict mask)
{
  local real maxima[GROUP];
  uint item = get_local_id(0);
  uint cell = get_group_id(0) * (GROUP / team) + item / team;
  uint first_row = get_group_id(1) * block;
  uint end_row = min(first_row + block, rows);
  uint end_column = item / team < GROUP / team ? min((cell + 1) * block, columns) : 0;
  real largest = -INFINITY;

  for (uint j = cell * block + item % team; j < end_column; j += team) {
#pragma unroll 4
    for (uint i = first_row; i < end_row; i++) {
      real score = x[i * stride + j];

      if (score > largest && !is_masked(mask, i * stride + j))
        largest = score;
    }
  }
  maxima[item] = largest;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item % team == 0 && cell * block < end_column) {
    for (uint k = 1; k < team; k++)
      largest = max(largest, maxima[item + k]);
    picture[get_group_id(1) * picture_stride + cell] = largest;
  }
}

#if PRECISION == 8

/* A group to a row. */
kernel void
total_rows(global double *totals, global const double *restrict weights,
           global const double *restrict x, ulong stride, uint columns)
{
  local double parts[GROUP];
  uint item = get_local_id(0);
  double sum = 0;

#pragma unroll 4
  for (uint j = item; j < columns; j += GROUP)
    sum += x[get_group_id(0) * stride + j] * weights[j];
  parts[item] = sum;
  for (uint reach = GROUP / 2; reach > 0; reach /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < reach)
      parts[item] += parts[item + reach];
  }
  if (item == 0)
    totals[get_group_id(0)] = parts[0];
}

/* As in cp-scores.h. */
#define LOG_ZERO -700.0
enum {
  FILL_LOGS,
  FILL_VALUES,
  FILL_MULTIPLY,
  FILL_PATCH
};
typedef struct {
  double slope;
  double mismatch;
  double missing;
} Term;

uint
mix32(uint x)
{
  x = (x ^ (x >> 16)) * 0x7feb352du;
  x = (x ^ (x >> 15)) * 0x846ca68bu;
  return x ^ (x >> 16);
}

double
log_factor(Term term, double difference)
{
  if (isnan(difference))
    return term.missing;
  if (term.slope > 0)
    return -(difference * term.slope) * (difference * term.slope);
  return difference == 0 ? 0 : term.mismatch;
}

/* A group to a row. */
kernel void
fill(global double *out, ulong stride, uint narrow, uint mode, uint first_row, uint rows,
     uint columns, uint n_terms, global const Term *restrict terms, global const double *restrict a,
     global const double *restrict b, global const double *restrict outside, double outside_scale,
     double outside_missing, double noise, uint row_key, uint column_key, uint rank,
     global const double *restrict p, global const double *restrict q, global const uint *pinned,
     double pin_weight, global const uchar *row_flags, global const uchar *column_flags,
     double scale)
{
  uint i = first_row + get_group_id(0);

  for (uint j = get_local_id(0); j < columns; j += GROUP) {
    ulong cell = get_group_id(0) * stride + j;
    double logarithm = 0;
    double v = 1;

    if (mode == FILL_PATCH && !row_flags[i] && !column_flags[j])
      continue;
    for (ulong t = 0; t < n_terms; t++)
      logarithm += log_factor(terms[t], a[t * rows + i] - b[t * columns + j]);
    if (outside) {
      v = outside[i * stride + j];
      v = (isnan(v) ? outside_missing : v) * outside_scale;
    }
    if (mode == FILL_LOGS) {
      logarithm = max(outside ? logarithm + log(v) : logarithm, LOG_ZERO);
      if (narrow)
        ((global float *)out)[cell] = logarithm;
      else
        out[cell] = logarithm;
      continue;
    }
    if (n_terms > 0)
      v *= logarithm > LOG_ZERO ? exp(logarithm) : 0;
    if (mode == FILL_PATCH) {
      out[cell] = scale * v;
      continue;
    }

    double weight = rank == 0;
    for (uint r = 0; r < rank; r++)
      weight += p[r * rows + i] * q[r * columns + j];
    if (pinned && pinned[i] == j)
      v = pin_weight;
    v += noise * 0x1p-31 * (mix32(mix32(i + row_key) + mix32(j + column_key)) >> 1);
    out[cell] = (mode == FILL_MULTIPLY ? v * out[cell] : v) * weight;
  }
}

#endif
