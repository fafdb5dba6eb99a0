/* One-line labels in pictures. Text is never read as markup. */
#pragma once

#include "cp-graph.h"

#include <pango/pangocairo.h>

typedef struct {
  const char *family;
  double size; /* of ordinary labels, in surface units */
} CpFont;

/* Strokes and marks grow with type that is larger than usual, as in a presentation. */
static inline double
cp_font_get_stroke_scale(const CpFont *font)
{
  return MAX(font->size / 12, 1);
}

/* Text wider than max_width loses its end. */
PangoLayout *cp_text_new(cairo_t *cr, const CpFont *font, PangoWeight weight, double max_width);

/* Sets the text and returns its width and height. */
CpPoint cp_text_set(PangoLayout *layout, const char *text);

/* An alignment of 0 starts the text at the point, 0.5 centres it there and 1 ends it there. */
void cp_text_show(cairo_t *cr, PangoLayout *layout, const char *text, CpPoint at, double align_x,
                  double align_y);
