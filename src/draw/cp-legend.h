#pragma once

#include "cp-frame.h"
#include "cp-palette.h"
#include "cp-text.h"

/* Explains the graph painter's marks, with a frame's counts, on one line from its left middle. */
void cp_legend_paint(const CpFrame *frame, cairo_t *cr, const CpPalette *palette, PangoLayout *text,
                     CpPoint at);
