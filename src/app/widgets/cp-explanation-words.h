/* What an explanation says, in the reader's language. */
#pragma once

#include "explain/cp-explanation.h"

/* "a–b", or "a→b" if directed. */
char *cp_dup_edge_name(const CpGraph *graph, guint edge);

/* With three significant digits and a true minus sign. */
char *cp_dup_number(double number);

char *cp_explanation_dup_title(const CpExplanation *explanation);
const char *cp_explanation_get_gist(const CpExplanation *explanation);

/* A term's arithmetic, and where it comes from. */
char *cp_summand_dup_figure(const CpSummand *term);
char *cp_summand_dup_source(const CpSummand *term, const CpExplanation *explanation);

/* CP_ADJUST_EXP has neither. */
const char *cp_adjustment_get_name(const CpAdjustment *adjustment);
const char *cp_adjustment_get_meaning(const CpAdjustment *adjustment);
