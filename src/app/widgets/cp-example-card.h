/* A button that pictures a bundled example and opens it. */
#pragma once

#include "cp-examples.h"

#include <adwaita.h>

#define CP_TYPE_EXAMPLE_CARD (cp_example_card_get_type())
G_DECLARE_FINAL_TYPE(CpExampleCard, cp_example_card, CP, EXAMPLE_CARD, GtkButton)

GtkWidget *cp_example_card_new(const CpExample *example);
