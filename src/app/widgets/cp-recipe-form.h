/* The choice of a family, its size and the damage to its copy.
 *
 * Signals: "changed". */
#pragma once

#include "cp-recipe.h"

#include <adwaita.h>

#define CP_TYPE_RECIPE_FORM (cp_recipe_form_get_type())
G_DECLARE_FINAL_TYPE(CpRecipeForm, cp_recipe_form, CP, RECIPE_FORM, GtkBox)

/* Once. The form starts as the recipe, and offers the graph, unless it is NULL, as one more family.
 * It keeps that graph for as long as it lives. */
void cp_recipe_form_fill(CpRecipeForm *self, const CpRecipe *recipe, CpGraph *graph);

/* Counts numbers that are still being typed. */
void cp_recipe_form_commit(CpRecipeForm *self);
CpRecipe cp_recipe_form_read(CpRecipeForm *self);

/* Hides the row of a knob that is set elsewhere. */
void cp_recipe_form_set_varied(CpRecipeForm *self, CpKnob knob);

/* Gives a spin button a knob's limits and steps. */
void cp_spin_fit_knob(GtkSpinButton *spin, CpKnob knob, double value);
