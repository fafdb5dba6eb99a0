#include "cp-examples.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

const CpExample cp_examples[] = {
    {"friends",
     N_("Who Is Who?"),
     N_("Named friends against an anonymous survey"),
     {"friends.graphml", "survey.graphml"}},
    {"molecules",
     N_("Coffee and Cocoa"),
     N_("Find theobromine inside caffeine, atom by atom"),
     {"caffeine.graphml", "theobromine.graphml"}},
    {"food-webs",
     N_("Two Food Webs"),
     N_("Who plays which part? Directed and weighted"),
     {"meadow.graphml", "reef.graphml"}},
    {"streets",
     N_("A Town, Resurveyed"),
     N_("160 crossings, with streets closed and opened"),
     {"old-town.graphml", "new-town.graphml"}},
    {NULL},
};

char *
cp_example_unpack(const char *file, GError **error)
{
  g_autofree char *resource = g_strconcat(CP_RESOURCE_PATH "/examples/", file, NULL);
  g_autoptr(GBytes) bytes = g_resources_lookup_data(resource, 0, error);
  g_autofree char *folder = bytes ? g_dir_make_tmp("counterpart-XXXXXX", error) : NULL;

  if (!folder)
    return NULL;

  g_autofree char *path = g_build_filename(folder, file, NULL);
  if (!g_file_set_contents_full(path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                G_FILE_SET_CONTENTS_NONE, 0600, error)) {
    cp_example_discard(path);
    return NULL;
  }
  return g_steal_pointer(&path);
}

void
cp_example_discard(const char *path)
{
  g_autofree char *folder = g_path_get_dirname(path);

  g_unlink(path);
  g_rmdir(folder);
}
