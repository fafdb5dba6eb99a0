/* Products of a sparse matrix with a dense one.
 *
 * Groups that run together work on the same narrow strip of X, so the strip is read from memory
 * once and then gathered from the cache. */

#if PRECISION == 8
typedef double2 vector;
#else
typedef float4 vector;
#endif

/* A group has GROUP items: along the first axis the lanes, 16 or 32 vectors across the strip, and
 * along the second the teams, each of which computes ROWS rows. */
#define ROWS 4
#define CELLS (16 / PRECISION) /* in a vector */
#define TILE_CELLS ((GROUP * ROWS + 32) * CELLS)

/* The arguments of both kernels, for out ← [out +] scale · S X or its transpose. Strides count
 * cells. */
#define PRODUCT                                                                                    \
  global real *restrict out, ulong out_offset, ulong out_stride, uint transposed, uint accumulate, \
      real scale, uint rows, uint inner, global const uint *restrict start,                        \
      global const uint *restrict index, global const real *restrict value,                        \
      global const real *restrict common, global const vector *restrict totals,                    \
      global const vector *restrict x, ulong x_stride, uint columns

typedef struct {
  global real *cells;
  ulong stride;
  bool transposed;
  bool accumulate;
  uint rows;
  uint columns;
} Output;

uint
tile_rows(void)
{
  return get_local_size(1) * ROWS;
}

/* The first of the team's rows. */
uint
own_row(void)
{
  return get_group_id(0) * tile_rows() + get_local_id(1) * ROWS;
}

/* The lane's vector along a row. */
uint
own_place(void)
{
  return get_group_id(1) * get_local_size(0) + get_local_id(0);
}

/* A transposed result waits in the tile until the whole group can write it along rows. */
void
store(Output out, local real *tile, uint r, vector sum)
{
  if (out.transposed) {
    union {
      vector whole;
      real cell[CELLS];
    } parts = {sum};

    for (uint c = 0; c < CELLS; c++)
      tile[(c * get_local_size(0) + get_local_id(0)) * (tile_rows() + 1) + get_local_id(1) * ROWS +
           r] = parts.cell[c];
  } else {
    global vector *target =
        (global vector *)(out.cells + (own_row() + r) * out.stride) + own_place();

    *target = out.accumulate ? *target + sum : sum;
  }
}

void
store_tile(Output out, local const real *tile)
{
  uint lanes = get_local_size(0);
  uint item = get_local_id(1) * lanes + get_local_id(0);
  uint i = item & (tile_rows() - 1);
  uint row = get_group_id(0) * tile_rows() + i;

  for (uint j = item / tile_rows(); row < out.rows && j < lanes * CELLS; j += lanes / ROWS) {
    uint column = get_group_id(1) * lanes * CELLS + j;
    global real *target = out.cells + column * out.stride + row;
    real sum = tile[(j % CELLS * lanes + j / CELLS) * (tile_rows() + 1) + i];

    if (column < out.columns)
      *target = out.accumulate ? *target + sum : sum;
  }
}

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

/* S has the rank-one part common · totalsᵀ unless common is null. */
kernel void
multiply_compressed(PRODUCT)
{
  local real tile[TILE_CELLS];
  Output output = {out + out_offset, out_stride, transposed, accumulate, rows, columns};
  uint place = own_place();

#pragma unroll 1
  for (uint r = 0, row = own_row(); r < ROWS && row < rows && place * CELLS < columns; r++, row++) {
    vector sum =
        gather_sparse(x + place, x_stride / CELLS, index, value, start[row], start[row + 1]);

    if (common)
      sum += common[row] * totals[place];
    store(output, tile, r, scale * sum);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (transposed)
    store_tile(output, tile);
}

/* A kernel of its own, because its registers would slow the other by a fifth. */
kernel void
multiply_dense(PRODUCT)
{
  local real tile[TILE_CELLS];
  Output output = {out + out_offset, out_stride, transposed, accumulate, rows, columns};
  uint row = own_row();
  uint place = own_place();

  if (row < rows && place * CELLS < columns) {
    global const real4 *weights = (global const real4 *)value + (ulong)(row / ROWS) * inner;
    vector sums[ROWS] = {0, 0, 0, 0};

#pragma unroll 4
    for (uint k = 0; k < inner; k++) {
      vector cells = x[k * (x_stride / CELLS) + place];
      real4 weight = weights[k];

      sums[0] += weight.x * cells;
      sums[1] += weight.y * cells;
      sums[2] += weight.z * cells;
      sums[3] += weight.w * cells;
    }
#pragma unroll
    for (uint r = 0; r < ROWS; r++)
      if (row + r < rows)
        store(output, tile, r, scale * sums[r]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (transposed)
    store_tile(output, tile);
}

/* out ← the transpose of some rows of x, by groups of 32 by GROUP / 32. */
kernel void
transpose(global real *restrict out, ulong out_stride, global const real *restrict x,
          ulong x_offset, ulong x_stride, uint rows, uint columns)
{
  local real tile[32][33];
  uint across = get_local_id(0);
  uint row = get_group_id(1) * 32;
  uint column = get_group_id(0) * 32;

  for (uint k = get_local_id(1); k < 32; k += GROUP / 32)
    tile[k][across] = row + k < rows && column + across < columns
                          ? x[x_offset + (row + k) * x_stride + column + across]
                          : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint k = get_local_id(1); k < 32; k += GROUP / 32)
    if (column + k < columns)
      out[(column + k) * out_stride + row + across] = tile[across][k];
}

/* totals(j) ← Σ_i x(i, j), by groups of 16 by GROUP / 16. */
kernel void
total_columns(global real *restrict totals, global const real *restrict x, ulong stride, uint rows)
{
  local real parts[GROUP / 16][16];
  uint column = get_global_id(0);
  real sum = 0;

#pragma unroll 8
  for (uint i = get_local_id(1); i < rows; i += GROUP / 16)
    sum += x[i * stride + column];
  parts[get_local_id(1)][get_local_id(0)] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(1) == 0) {
    for (uint k = 1; k < GROUP / 16; k++)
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

/* An item clears 16 bytes. */
kernel void
clear(global uchar *bytes, ulong size)
{
  ulong item = (ulong)get_group_id(0) * get_local_size(0) + get_local_id(0);

  if (16 * item + 16 <= size)
    ((global uint4 *)bytes)[item] = 0;
  else
    for (ulong i = 16 * item; i < size; i++)
      bytes[i] = 0;
}
