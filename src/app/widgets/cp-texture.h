#pragma once

#include <gtk/gtk.h>

typedef void (*CpTexturePaintFunc)(gpointer data, cairo_t *cr);

/* Paints on a clear ground, with so many pixels to the unit. For any thread. */
GdkTexture *cp_texture_paint(int width, int height, int resolution, CpTexturePaintFunc paint,
                             gpointer data);
