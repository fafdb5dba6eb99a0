#include "shared-data.h"

char *
shared_data_path(const char *relative)
{
  const char *folder = g_getenv("CP_SHARED_DATA");
  g_autofree char *path = folder ? g_build_filename(folder, relative, NULL) : NULL;

  if (path && g_file_test(path, G_FILE_TEST_EXISTS))
    return g_steal_pointer(&path);
  g_test_skip("the third-party data folder is absent");
  return NULL;
}
