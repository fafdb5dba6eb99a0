/* The pairs of graphs that are built into the program. */
#pragma once

#include "cp-frame.h"

typedef struct {
  const char *name;
  const char *title; /* untranslated, as is the description */
  const char *description;
  const char *files[CP_N_SIDES];
} CpExample;

/* Ends with an entry that has no name. */
extern const CpExample cp_examples[];

/* The readers take paths, so a bundled file passes through a private temporary folder. */
char *cp_example_unpack(const char *file, GError **error);
void cp_example_discard(const char *path);
