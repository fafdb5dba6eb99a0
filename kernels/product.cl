/* Products of a sparse matrix with a dense one.
 *
 * Groups that run together work on the same narrow strip of X, so the strip is read from memory
 * once and then gathered from the cache. */

#if PRECISION == 8
typedef double2 vector;
#else
typedef float4 vector;
#endif

#define CELLS (16 / PRECISION) /* in a vector */
#define LANES 16               /* vectors across a strip */
#define TEAMS 16               /* of LANES items in a group */
#define ROWS 4                 /* for each team */
#define TILE_ROWS (TEAMS * ROWS)
#define TILE_COLUMNS (LANES * CELLS)

typedef union {
  vector whole;
  real cell[CELLS];
} Cells;

vector
gather_sparse(global const vector *restrict strip, ulong pitch, global const uint *restrict index,
              global const real *restrict value, uint k, uint end)
{
  vector sum = 0;

  for (; k + 4 <= end; k += 4) {
    vector a = strip[index[k] * pitch];
    vector b = strip[index[k + 1] * pitch];
    vector c = strip[index[k + 2] * pitch];
    vector d = strip[index[k + 3] * pitch];

    sum += value[k] * a + value[k + 1] * b + value[k + 2] * c + value[k + 3] * d;
  }
  for (; k < end; k++)
    sum += value[k] * strip[index[k] * pitch];
  return sum;
}

/* out ← [out +] scale · S X, or its transpose. S is dense if start is null, and has the rank-one
 * part common · totalsᵀ if common is not. Strides are in cells. */
kernel void
multiply(global real *restrict out, ulong out_offset, ulong out_stride, uint transposed,
         uint accumulate, real scale, uint rows, uint inner, global const uint *restrict start,
         global const uint *restrict index, global const real *restrict value,
         global const real *restrict common, global const vector *restrict totals,
         global const vector *restrict x, ulong x_stride, uint columns)
{
  local real tile[TILE_COLUMNS][TILE_ROWS + 1];
  uint lane = get_local_id(0) % LANES;
  uint team = get_local_id(0) / LANES;
  uint first_row = get_group_id(0) * TILE_ROWS;
  uint first_column = get_group_id(1) * TILE_COLUMNS;
  uint row = first_row + team * ROWS;
  uint place = first_column / CELLS + lane;
  ulong pitch = x_stride / CELLS;
  bool inside = place * CELLS < columns;
  vector sums[ROWS] = {0, 0, 0, 0};

  if (inside && !start && row < rows) {
    global const real4 *weights = (global const real4 *)value + (ulong)(row / ROWS) * inner;

#pragma unroll 4
    for (uint k = 0; k < inner; k++) {
      vector cells = x[k * pitch + place];
      real4 weight = weights[k];

      sums[0] += weight.x * cells;
      sums[1] += weight.y * cells;
      sums[2] += weight.z * cells;
      sums[3] += weight.w * cells;
    }
  }
#pragma unroll
  for (uint r = 0; r < ROWS; r++) {
    if (!inside || row + r >= rows)
      continue;

    Cells sum = {sums[r]};
    if (start)
      sum.whole = gather_sparse(x + place, pitch, index, value, start[row + r], start[row + r + 1]);
    if (common)
      sum.whole += common[row + r] * totals[place];
    sum.whole *= scale;
    if (transposed) {
      for (uint c = 0; c < CELLS; c++)
        tile[lane * CELLS + c][team * ROWS + r] = sum.cell[c];
    } else {
      global vector *target = (global vector *)(out + out_offset + (row + r) * out_stride) + place;

      *target = accumulate ? *target + sum.whole : sum.whole;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint k = get_local_id(0); transposed && k < TILE_ROWS * TILE_COLUMNS; k += LANES * TEAMS) {
    uint i = k % TILE_ROWS;
    uint j = k / TILE_ROWS;

    if (first_row + i < rows && first_column + j < columns) {
      global real *target = out + out_offset + (first_column + j) * out_stride + first_row + i;

      *target = accumulate ? *target + tile[j][i] : tile[j][i];
    }
  }
}

/* out ← the transpose of some rows of x, by groups of 32 by 8. */
kernel void
transpose(global real *restrict out, ulong out_stride, global const real *restrict x,
          ulong x_offset, ulong x_stride, uint rows, uint columns)
{
  local real tile[32][33];
  uint across = get_local_id(0);
  uint row = get_group_id(1) * 32;
  uint column = get_group_id(0) * 32;

  for (uint k = get_local_id(1); k < 32; k += 8)
    tile[k][across] = row + k < rows && column + across < columns
                          ? x[x_offset + (row + k) * x_stride + column + across]
                          : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint k = get_local_id(1); k < 32; k += 8)
    if (column + k < columns)
      out[(column + k) * out_stride + row + across] = tile[across][k];
}

/* totals(j) ← Σ_i weights(i) x(i, j), by groups of 16 by 16; null weights are ones. */
kernel void
total_columns(global real *restrict totals, global const real *restrict weights,
              global const real *restrict x, ulong stride, uint rows)
{
  local real parts[16][16];
  uint column = get_global_id(0);
  real sum = 0;

#pragma unroll 8
  for (uint i = get_local_id(1); i < rows; i += 16)
    sum += (weights ? weights[i] : 1) * x[i * stride + column];
  parts[get_local_id(1)][get_local_id(0)] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(1) == 0) {
    for (uint k = 1; k < 16; k++)
      sum += parts[k][get_local_id(0)];
    totals[column] = sum;
  }
}

/* out += A B, a group to a row. A's entries go in turn, so the sums have a fixed order. */
kernel void
multiply_sparse(global real *out, ulong stride, global const uint *start_a,
                global const uint *index_a, global const real *value_a, global const uint *start_b,
                global const uint *index_b, global const real *value_b)
{
  uint row = get_group_id(0);
  uint end = start_a[row + 1];

  for (uint k = start_a[row]; k < end; k++) {
    uint middle = index_a[k];

    for (uint e = start_b[middle] + get_local_id(0); e < start_b[middle + 1];
         e += get_local_size(0))
      out[row * stride + index_b[e]] += value_a[k] * value_b[e];
    barrier(CLK_GLOBAL_MEM_FENCE);
  }
}

/* out ← [out +] scale · (Σ_r p_r q_rᵀ) ∘ x, a group to a row; null operands are ones. */
kernel void
multiply_cells(global real *out, ulong stride, uint columns, uint accumulate, real scale, uint rank,
               global const real *p, global const real *q, global const real *x)
{
  ulong row = get_group_id(0);

  for (uint j = get_local_id(0); j < columns; j += get_local_size(0)) {
    ulong cell = row * stride + j;
    real term = 0;

    for (uint r = 0; r < rank; r++)
      term += (p ? p[r * get_num_groups(0) + row] : 1) * (q ? q[r * columns + j] : 1);
    term *= scale * (x ? x[cell] : 1);
    out[cell] = accumulate ? out[cell] + term : term;
  }
}
