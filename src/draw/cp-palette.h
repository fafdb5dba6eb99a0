/* The colours of every picture, on a light or a dark ground. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef struct {
  float red;
  float green;
  float blue;
} CpColor;

typedef struct {
  CpColor ground;
  CpColor ink;
  CpColor shared; /* edges of both graphs */
  CpColor own[2]; /* edges of A alone, and of B alone; distinct to colour-blind readers */
  CpColor phase[2];
  CpColor wrong;
  CpColor light; /* behind what an explanation points at */
} CpPalette;

const CpPalette *cp_palette_get(gboolean dark);

/* A point of a square of colours that runs from blue to orange along x and from light to dark along
 * y, both 0 to 1: the two directions that colour-blind readers keep. */
CpColor cp_color_from_square(double x, double y);

/* Colours that stay apart for colour-blind readers. Any later index is grey. */
#define CP_N_CATEGORY_COLORS 7
CpColor cp_color_from_category(guint index);

/* Ramps from 0 to 1 that show on either ground; NAN is grey. Low confidence is a warning colour. */
CpColor cp_color_from_amount(double amount);
CpColor cp_color_from_confidence(double confidence);

CpColor cp_color_mix(CpColor from, CpColor to, double share);
/* Black or white, whichever reads better on the colour. */
CpColor cp_color_get_contrast(CpColor color);

/* As an opaque CAIRO_FORMAT_ARGB32 pixel, and back. */
guint32 cp_color_to_pixel(CpColor color);
CpColor cp_color_from_pixel(guint32 pixel);

/* The heatmap's ramp, evenly lighter from 0 to 1, as an opaque CAIRO_FORMAT_ARGB32 pixel. */
guint32 cp_heat_pixel(double heat);

void cp_set_color(cairo_t *cr, CpColor color, double alpha);
