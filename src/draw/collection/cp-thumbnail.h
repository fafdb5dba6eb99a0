/* A graph in a small picture, without labels. A molecule is drawn as a skeletal formula. */
#pragma once

#include "cp-layout.h"

/* Blocks while Graphviz runs. A graph too large for that, or a failure, gets the quick layout. */
CpLayout *cp_thumbnail_lay_out(const CpGraph *graph, GCancellable *cancellable);

/* On a clear surface: it erases the bonds behind a letter. */
void cp_thumbnail_paint(CpGraph *graph, CpLayout *layout, cairo_t *cr, const CpPalette *palette,
                        const char *font_family, double width, double height);
