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
  CpColor light; /* behind what an explanation points at */
} CpPalette;

const CpPalette *cp_palette_get(gboolean dark);

/* A point of the colour wheel: the hue in turns, the lightness from 0 to 1 within a legible range.
 */
CpColor cp_color_from_wheel(double hue, double lightness);

/* The heatmap's ramp, evenly lighter from 0 to 1, as an opaque CAIRO_FORMAT_ARGB32 pixel. */
guint32 cp_heat_pixel(double heat);

void cp_set_color(cairo_t *cr, CpColor color, double alpha);
