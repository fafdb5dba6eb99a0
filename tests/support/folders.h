#pragma once

#include <glib.h>

static inline guint
count_files(const char *folder)
{
  g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
  guint count = 0;

  while (g_dir_read_name(files))
    count++;
  return count;
}
