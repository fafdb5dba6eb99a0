#include "cli-figures.h"

#include "cp-error.h"

#include <glib/gi18n.h>
#include <gmodule.h>

#define MODULE_NAME "counterpart-figures.so"

/* Beside the program in a build folder, else where it was installed. */
static char *
find_module(void)
{
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = program ? g_path_get_dirname(program) : NULL;
  g_autofree char *beside = folder ? g_build_filename(folder, MODULE_NAME, NULL) : NULL;

  if (beside && g_file_test(beside, G_FILE_TEST_EXISTS))
    return g_steal_pointer(&beside);
  return g_build_filename(CP_MODULEDIR, MODULE_NAME, NULL);
}

const CliFigures *
cli_figures_load(const char *path, GError **error)
{
  g_autofree char *name = find_module();
  GModule *module = g_module_open(name, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
  const CliFigures *figures;

  if (!module || !g_module_symbol(module, "cli_figures", (gpointer *)&figures)) {
    g_set_error(error, CP_ERROR, CP_ERROR_FILE, _("Cannot draw figures: %s"), g_module_error());
    return NULL;
  }
  return figures->check_path(path, error) ? figures : NULL;
}
