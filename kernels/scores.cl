/* The operations of cp-scores.h. Groups have GROUP items. */

#define BATCH (32 / PRECISION) /* loads in flight for each item */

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

/* A group to a row. Null outputs are not wanted; totals go with weights. */
kernel void
survey_rows(global uint *best, global real *best_score, global real *totals,
            global const real *restrict weights, global const real *restrict x, ulong stride,
            uint columns, global const ushort *restrict mask)
{
  local real scores[GROUP];
  local uint places[GROUP];
  local real sums[GROUP];
  uint item = get_local_id(0);
  ulong row = get_group_id(0) * stride;
  real score = -INFINITY;
  uint place = NONE;
  real sum = 0;

  for (uint first = item; first < columns; first += BATCH * GROUP) {
    real cells[BATCH];

#pragma unroll
    for (uint k = 0; k < BATCH; k++)
      cells[k] = x[row + min(first + k * GROUP, columns - 1)];
#pragma unroll
    for (uint k = 0; k < BATCH; k++) {
      uint j = first + k * GROUP;

      if (j < columns && weights)
        sum += cells[k] * weights[j];
      if (j < columns && cells[k] > score && !is_masked(mask, row + j)) {
        score = cells[k];
        place = j;
      }
    }
  }
  scores[item] = score;
  places[item] = place;
  sums[item] = sum;
  for (uint reach = GROUP / 2; reach > 0; reach /= 2) {
    uint other = item + reach;

    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < reach)
      sums[item] += sums[other];
    if (item < reach && (scores[other] > scores[item] ||
                         (scores[other] == scores[item] && places[other] < places[item]))) {
      scores[item] = scores[other];
      places[item] = places[other];
    }
  }
  if (item == 0 && best) {
    best[get_group_id(0)] = places[0];
    best_score[get_group_id(0)] = scores[0];
  }
  if (item == 0 && weights)
    totals[get_group_id(0)] = sums[0];
}

/* Each square of the picture has `team` items of a group, which run down its columns. Each band of
 * rows also leaves its own totals of the columns, unless weights is null. */
kernel void
survey_columns(global real *picture, ulong picture_stride, global real *restrict totals,
               global const real *restrict weights, uint block, uint team,
               global const real *restrict x, ulong stride, uint rows, uint columns,
               global const ushort *restrict mask)
{
  local real maxima[GROUP];
  uint item = get_local_id(0);
  uint square = get_group_id(0) * (GROUP / team) + item / team;
  uint band = get_group_id(1);
  uint end_row = min((band + 1) * block, rows);
  uint end_column = item / team < GROUP / team ? min((square + 1) * block, columns) : 0;
  real largest = -INFINITY;

  for (uint j = square * block + item % team; j < end_column; j += team) {
    real sum = 0;

    for (uint first = band * block; first < end_row; first += BATCH) {
      real cells[BATCH];

#pragma unroll
      for (uint k = 0; k < BATCH; k++)
        cells[k] = x[min(first + k, end_row - 1) * stride + j];
#pragma unroll
      for (uint k = 0; k < BATCH; k++) {
        uint i = first + k;

        if (i < end_row && weights)
          sum += cells[k] * weights[i];
        if (i < end_row && cells[k] > largest && !is_masked(mask, i * stride + j))
          largest = cells[k];
      }
    }
    if (weights)
      totals[band * stride + j] = sum;
  }
  maxima[item] = largest;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (picture && item % team == 0 && square * block < end_column) {
    for (uint k = 1; k < team; k++)
      largest = maxima[item + k] > largest ? maxima[item + k] : largest;
    picture[band * picture_stride + square] = largest;
  }
}

#if PRECISION == 8

/* As in cp-scores.h. */
#define LOG_ZERO -700.0
enum {
  FILL_VALUES,
  FILL_MULTIPLY,
  FILL_PATCH
};
typedef struct {
  double slope;
  double mismatch;
  double missing;
} Term;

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
fill(global double *out, ulong stride, uint mode, uint first_row, uint rows, uint columns,
     uint n_terms, global const Term *restrict terms, global const double *restrict a,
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
