/* The files in this folder compile both as C and as OpenCL C, and give the same bits in both: they
 * use integers, and only those operations on doubles that IEEE 754 rounds exactly. A product
 * that is added to is written as fma(), which leaves a compiler nothing to fuse. They include
 * nothing, since OpenCL gets them joined in one source. */
#ifdef __OPENCL_VERSION__

#pragma OPENCL FP_CONTRACT OFF
#define GLOBAL global
#define INLINE static inline
#define count_bits(word) ((int)popcount(word))
#define lowest_bit(word) (63 - (uint)clz((word) & -(word)))
#define MIN(a, b) min(a, b)
#define MAX(a, b) max(a, b)

#else

#include "cpu/cp-cpu.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

typedef guint8 uchar;
#define ushort guint16
#define uint guint32
#define ulong guint64
#define GLOBAL
#define INLINE CP_INLINE
#define count_bits(word) __builtin_popcountll(word)
#define lowest_bit(word) ((uint)__builtin_ctzll(word))
#define mix32 cp_mix32

#endif

/* A set of up to 64 vertices is a word. */
#define BIT(i) ((ulong)1 << (i))
#define FIRST_BITS(count) ((count) < 64 ? BIT(count) - 1 : ~(ulong)0)
#define FOR_EACH_BIT(i, set)                                                                       \
  for (ulong i##_left = (set), i = 0; i##_left && (i = lowest_bit(i##_left), true);                \
       i##_left &= i##_left - 1)
