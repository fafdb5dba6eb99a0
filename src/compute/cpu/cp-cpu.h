/* What the CPU back end's operations share. */
#pragma once

#include "cp-backend.h"

/* Compiles a function once for each vector width; the widest that the processor has is chosen when
 * the program loads. Put it on the function that an OpenMP loop calls, not on the one that holds
 * the loop, and mark its helpers CP_INLINE. */
#if defined(__x86_64__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define CP_VECTORISED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define CP_VECTORISED
#endif
#define CP_INLINE static inline __attribute__((always_inline))

/* Below this many cells of work, waking other threads costs more than it saves. */
#define CP_PARALLEL_CELLS 65536

/* Wellons's lowbias32; common.cl has the same. */
CP_INLINE guint32
cp_mix32(guint32 x)
{
  x = (x ^ (x >> 16)) * 0x7feb352dU;
  x = (x ^ (x >> 15)) * 0x846ca68bU;
  return x ^ (x >> 16);
}

static inline void *
cp_cpu_row(const CpDense *dense, gsize row)
{
  return (char *)dense->buffer.data + row * dense->stride * dense->precision;
}

static inline gboolean
cp_cpu_is_large(const CpDense *dense)
{
  return dense->rows * dense->columns > CP_PARALLEL_CELLS;
}

/* Calls NAME_float or NAME_double, as a matrix requires. */
#define CP_BY_PRECISION(dense, name, ...)                                                          \
  ((dense)->precision == CP_DOUBLE ? name##_double(__VA_ARGS__) : name##_float(__VA_ARGS__))

char *cp_cpu_dup_name(void);
