#include "cp-linkage-ops.h"

const struct CpLinkageOps cp_opencl_linkage_ops;
