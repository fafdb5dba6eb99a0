/* Asks for a recipe, and hands the pair that it makes to a session. */
#pragma once

#include "cp-recipe.h"
#include "cp-session.h"

#include <adwaita.h>

#define CP_TYPE_GENERATE_DIALOG (cp_generate_dialog_get_type())
G_DECLARE_FINAL_TYPE(CpGenerateDialog, cp_generate_dialog, CP, GENERATE_DIALOG, AdwWindow)

/* Starts from the recipe, and writes the chosen one back. Both it and the session are borrowed from
 * the parent. */
void cp_generate_dialog_show(GtkWindow *parent, CpSession *session, CpRecipe *recipe);
