#include "cli-figures.h"

#include "cp-error.h"
#include "cp-program.h"

#include <glib/gi18n.h>
#include <gmodule.h>

const CliFigures *
cli_figures_load(const char *path, GError **error)
{
  g_autofree char *name = cp_program_dup_module_path("counterpart-figures.so");
  GModule *module = g_module_open(name, G_MODULE_BIND_LAZY | G_MODULE_BIND_LOCAL);
  const CliFigures *figures;

  if (!module || !g_module_symbol(module, "cli_figures", (gpointer *)&figures)) {
    g_set_error(error, CP_ERROR, CP_ERROR_FILE, _("Cannot draw figures: %s"), g_module_error());
    return NULL;
  }
  return figures->check_path(path, error) ? figures : NULL;
}
