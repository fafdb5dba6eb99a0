/* Seeded random numbers that are the same on every machine (SplitMix64; Steele, Lea and Flood). */
#pragma once

#include <glib.h>
#include <math.h>

typedef struct {
  guint64 state; /* start it at the seed */
} CpRandom;

static inline guint64
cp_hash64(guint64 x)
{
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9U;
  x = (x ^ (x >> 27)) * 0x94d049bb133111ebU;
  return x ^ (x >> 31);
}

static inline guint64
cp_random_bits(CpRandom *random)
{
  random->state += 0x9e3779b97f4a7c15U;
  return cp_hash64(random->state);
}

/* Uniform in [0, 1). */
static inline double
cp_random_uniform(CpRandom *random)
{
  return (double)(cp_random_bits(random) >> 11) * 0x1p-53;
}

/* Standard normal (Box and Muller). */
static inline double
cp_random_normal(CpRandom *random)
{
  double radius = sqrt(-2 * log1p(-cp_random_uniform(random)));

  return radius * cos(2 * G_PI * cp_random_uniform(random));
}

/* Uniform among 0 .. bound − 1. */
static inline guint
cp_random_below(CpRandom *random, guint bound)
{
  return (guint)(((cp_random_bits(random) >> 32) * bound) >> 32);
}

static inline void
cp_random_shuffle(CpRandom *random, guint *items, guint n_items)
{
  for (guint i = n_items; i > 1; i--) {
    guint j = cp_random_below(random, i);
    guint last = items[i - 1];

    items[i - 1] = items[j];
    items[j] = last;
  }
}
