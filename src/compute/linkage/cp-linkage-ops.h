/* What a back end does for Borůvka's method. */
#pragma once

#include "cp-backend.h"

struct CpLinkageOps {
  void (*find_lightest)(CpBackend *backend);
};

extern const struct CpLinkageOps cp_cpu_linkage_ops;
extern const struct CpLinkageOps cp_opencl_linkage_ops;
