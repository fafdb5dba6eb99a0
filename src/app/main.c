#include "cp-application.h"
#include "cp-program.h"

#include <glib/gi18n.h>

int
main(int argc, char **argv)
{
  cp_program_set_language();
  cp_program_offer_schemas();
  g_set_application_name(_("Counterpart"));

  g_autoptr(GtkApplication) application = cp_application_new();
  return g_application_run(G_APPLICATION(application), argc, argv);
}
