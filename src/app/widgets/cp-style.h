/* The desktop's look, in the painters' terms. */
#pragma once

#include "cp-palette.h"
#include "cp-text.h"

#include <adwaita.h>

const CpPalette *cp_style_get_palette(void);

/* Gives style.css the palette's colours, from now on. */
void cp_style_define_colors(void);

/* The widget's font, scaled. The family is interned. */
CpFont cp_style_get_font(GtkWidget *widget, double scale);

/* Calls the function whenever the palette or the font changes. */
void cp_style_follow(GtkWidget *widget, void (*restyle)(GtkWidget *widget));
