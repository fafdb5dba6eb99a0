#include "cp-error.h"

GQuark
cp_error_quark(void)
{
  return g_quark_from_static_string("cp-error-quark");
}
