#include "cp-error.h"

G_DEFINE_QUARK(cp - error - quark, cp_error)
