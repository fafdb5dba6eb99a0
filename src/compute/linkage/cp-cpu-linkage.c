#include "cp-linkage-ops.h"

const struct CpLinkageOps cp_cpu_linkage_ops;
