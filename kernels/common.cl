/* Put before every other file. The host defines PRECISION, the size of a cell in bytes, and GROUP,
 * the usual number of items in a work group: 256, or 64 on a small device. */

#if PRECISION == 8
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double real;
typedef double4 real4;
#else
typedef float real;
typedef float4 real4;
#endif

#define NONE 0xffffffffu

uint
mix32(uint x)
{
  x = (x ^ (x >> 16)) * 0x7feb352du;
  x = (x ^ (x >> 15)) * 0x846ca68bu;
  return x ^ (x >> 16);
}
