/* The passes of cp-soft.h, in float. Unless a kernel says otherwise, a group takes a row, four
 * cells to an item at a time; cells past the last column may hold anything. */

#pragma OPENCL EXTENSION cl_khr_fp64 : enable

#define BAND_LANES 16 /* vectors across a group that totals columns */

#define ROW(type, x) ((global type *)((x) + get_group_id(0) * stride))
#define FOR_QUADS(q) for (uint q = get_local_id(0); 4 * q < columns; q += GROUP)

typedef struct {
  int code;
  float z;
  float lift;
  float equal;
} Trait;

int4
inside(uint quad, uint columns)
{
  return 4 * quad + (uint4)(0, 1, 2, 3) < columns;
}

/* Of an array with one number for each column. */
float4
load_quad(global const float *numbers, uint quad, uint columns)
{
  if (4 * quad + 4 <= columns)
    return ((global const float4 *)numbers)[quad];

  uint4 j = min(4 * quad + (uint4)(0, 1, 2, 3), (uint4)(columns - 1));
  return (float4)(numbers[j.x], numbers[j.y], numbers[j.z], numbers[j.w]);
}

float
reduce(local float *parts, float4 own, bool largest)
{
  uint item = get_local_id(0);

  parts[item] =
      largest ? fmax(fmax(own.x, own.y), fmax(own.z, own.w)) : own.x + own.y + own.z + own.w;
  for (uint step = GROUP / 4; step > 0; step /= 4) {
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = 1; item < step && k < 4; k++)
      parts[item] = largest ? fmax(parts[item], parts[item + k * step])
                            : parts[item] + parts[item + k * step];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  return parts[0];
}

uint4
scramble(uint4 x)
{
  return (uint4)(mix32(x.x), mix32(x.y), mix32(x.z), mix32(x.w));
}

kernel void
fill_prior(global float *out, ulong stride, uint columns, uint n_clues, global const float2 *shapes,
           global const Trait *a, global const float4 *b, global const double *outside,
           float outside_scale, float least_outside, float noise, uint seed)
{
  uint key = mix32(seed + get_group_id(0));
  ulong pitch = stride / 4;

  FOR_QUADS(q)
  {
    uint4 j = 4 * q + (uint4)(0, 1, 2, 3);
    float4 sum = noise * 0x1p-24f * convert_float4(scramble(key + j * 0x9e3779b9u) >> 8);

    for (uint k = 0; k < n_clues; k++) {
      Trait own = a[k * get_num_groups(0) + get_group_id(0)];
      int4 codes = as_int4(b[3 * k * pitch + q]);
      float4 gap = own.z - b[(3 * k + 1) * pitch + q];
      float4 unequal =
          fmax(own.lift + b[(3 * k + 2) * pitch + q] - shapes[k].x * gap * gap, shapes[k].y);

      sum += (own.code | codes) < 0 ? (float4)0 : own.code == codes ? (float4)own.equal : unequal;
    }
    if (outside) {
      double4 similarity = ROW(const double4, outside)[q];
      float4 logs = fmax(log(convert_float4(similarity * outside_scale)), least_outside);

      sum += convert_int4(isnan(similarity)) ? (float4)0 : logs;
    }
    ROW(float4, out)[q] = sum;
  }
}

kernel void
take_logs(global float *x, ulong stride, uint columns, float least)
{
  FOR_QUADS(q)
  {
    ROW(float4, x)[q] = log(fmax(1 + ROW(float4, x)[q], least));
  }
}

kernel void
exponentiate(global float *x, ulong stride, uint columns, float weight, global const float *prior,
             float prior_weight, global const float *offsets, float least)
{
  local float parts[GROUP];
  float4 own = -FLT_MAX;

  FOR_QUADS(q)
  {
    float4 sum = weight * ROW(float4, x)[q] + prior_weight * ROW(const float4, prior)[q] +
                 load_quad(offsets, q, columns);

    sum = inside(q, columns) ? sum : (float4)(-INFINITY);
    ROW(float4, x)[q] = sum;
    own = fmax(own, sum);
  }

  float largest = reduce(parts, own, true);
  FOR_QUADS(q)
  {
    float4 sum = ROW(float4, x)[q];

    ROW(float4, x)[q] = sum < -FLT_MAX ? (float4)0 : exp(fmax(sum - largest, least));
  }
}

kernel void
scale_rows(global const float *x, ulong stride, uint columns, global const float *scales,
           global float *r)
{
  local float parts[GROUP];
  float4 own = 0;

  FOR_QUADS(q)
  {
    own += inside(q, columns) ? ROW(const float4, x)[q] * load_quad(scales, q, columns) : (float4)0;
  }

  float sum = reduce(parts, own, false);
  if (get_local_id(0) == 0)
    r[get_group_id(0)] = sum > 0 ? 1 / sum : 0;
}

/* A group takes a strip of columns in a band of rows. */
kernel void
total_bands(global const float *x, ulong stride, uint columns, uint rows, global const float *r,
            global float *totals)
{
  local float4 parts[GROUP];
  uint item = get_local_id(0);
  uint quad = get_group_id(0) * BAND_LANES + item % BAND_LANES;
  ulong band = get_group_id(1);
  uint end = 4 * quad < columns ? rows * (band + 1) / get_num_groups(1) : 0;
  float4 sum = 0;

#pragma unroll 4
  for (uint i = rows * band / get_num_groups(1) + item / BAND_LANES; i < end;
       i += GROUP / BAND_LANES)
    sum += r[i] * ((global const float4 *)(x + i * stride))[quad];
  parts[item] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (item < BAND_LANES && 4 * quad < columns) {
    for (uint k = item + BAND_LANES; k < GROUP; k += BAND_LANES)
      sum += parts[k];
    ((global float4 *)(totals + band * stride))[quad] = sum;
  }
}

/* An item takes a column. */
kernel void
add_bands(global float *totals, ulong stride, uint columns, uint n_bands)
{
  uint j = get_global_id(0);
  float sum = 0;

  if (j >= columns)
    return;
  for (uint band = 0; band < n_bands; band++)
    sum += totals[band * stride + j];
  totals[j] = sum;
}

kernel void
blend(global float *p, ulong stride, uint columns, float share, global const float *x,
      global const float *r, global const float *scales)
{
  float factor = share * r[get_group_id(0)];

  FOR_QUADS(q)
  {
    global float4 *cells = ROW(float4, p) + q;

    *cells =
        (1 - share) * *cells + factor * (ROW(const float4, x)[q] * load_quad(scales, q, columns));
  }
}

/* An item takes a lane of a row. */
kernel void
find_peaks(global const float *x, ulong stride, uint columns, uint rows, uint lanes,
           global uint *found, global float *values)
{
  ulong item = get_global_id(0);
  ulong row = item / lanes;
  uint best = NONE;
  float largest = 0;

  if (row >= rows)
    return;
#pragma unroll 8
  for (uint j = item % lanes; j < columns; j += lanes) {
    float cell = x[row * stride + j];

    best = cell > largest ? j : best;
    largest = fmax(cell, largest);
  }
  found[item] = best;
  values[item] = largest;
}
