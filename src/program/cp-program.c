#include "cp-program.h"

#include <glib/gi18n.h>
#include <locale.h>

/* Both places are relative to the program's folder. In a build folder that is src/NAME, beside
 * which this layer was built. */
static char *
locate(const char *as_built, const char *as_installed)
{
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *folder = program ? g_path_get_dirname(program) : g_strdup(CP_BINDIR);
  g_autofree char *layer = g_build_filename(folder, "../program/libcp-program.a", NULL);

  return g_canonicalize_filename(g_file_test(layer, G_FILE_TEST_EXISTS) ? as_built : as_installed,
                                 folder);
}

void
cp_program_set_language(void)
{
  g_autofree char *catalogues = locate("../../po", CP_CATALOGUES_FROM_BINDIR);

  setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, catalogues);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}

void
cp_program_offer_schemas(void)
{
  g_autofree char *ours = locate("../../data", CP_SCHEMAS_FROM_BINDIR);
  g_autofree char *all = g_strjoin(":", ours, g_getenv("GSETTINGS_SCHEMA_DIR"), NULL);

  g_setenv("GSETTINGS_SCHEMA_DIR", all, TRUE);
}

char *
cp_program_dup_module_path(const char *name)
{
  g_autofree char *folder = locate(".", CP_MODULES_FROM_BINDIR);

  return g_build_filename(folder, name, NULL);
}
