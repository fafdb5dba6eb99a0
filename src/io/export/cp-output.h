/* A file that replaces the one at its path only once it is whole. */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef struct {
  FILE *file;
  char *path;
  char *draft; /* beside the path; NULL when writing straight to a pipe or a device */
} CpOutput;

CpOutput *cp_output_open(const char *path, GError **error);

/* Reports any write that failed. */
gboolean cp_output_commit(CpOutput *output, GError **error);

/* Discards what was not committed. */
void cp_output_free(CpOutput *output);

gboolean cp_output_save(const char *path, const GString *content, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpOutput, cp_output_free)
