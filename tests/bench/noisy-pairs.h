#pragma once

#include "trials.h"

/* A pair of a kind, size and degree of damage chosen at random; one in five is unrelated. */
Trial noisy_pair_new(CpRandom *random);
