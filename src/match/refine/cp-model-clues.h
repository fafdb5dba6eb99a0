/* Decides which clues a model weighs. */
#pragma once

#include "cp-model.h"

/* Fills in the clues of a model whose graphs are set. */
void cp_model_gather_clues(CpModel *model);

gboolean cp_factor_is_weight(const CpFactor *factor);
