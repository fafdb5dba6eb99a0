/* Whether an attribute of both graphs is matched on, as which kind and with which ρ. */
#pragma once

#include "cp-options.h"

#include <adwaita.h>

#define CP_TYPE_ATTRIBUTE_ROW (cp_attribute_row_get_type())
G_DECLARE_FINAL_TYPE(CpAttributeRow, cp_attribute_row, CP, ATTRIBUTE_ROW, AdwExpanderRow)

/* It starts as the uses, an array of CpAttributeUse, have it. */
GtkWidget *cp_attribute_row_new(const char *name, gboolean of_edges, gboolean is_numeric,
                                const GArray *uses);

/* Adds the attribute to the options if it is switched on. */
void cp_attribute_row_apply(CpAttributeRow *self, CpOptions *options);
