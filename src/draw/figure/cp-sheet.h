/* A picture as the content of a PNG, SVG or PDF file. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef void (*CpSheetPaintFunc)(gconstpointer data, cairo_t *cr, double width, double height);

/* Fails unless the path's extension names one of those formats. */
gboolean cp_sheet_check_path(const char *path, GError **error);

/* In the format that the path names. A PNG has two pixels to the unit. */
GString *cp_sheet_render(const char *path, double width, double height, CpSheetPaintFunc paint,
                         gconstpointer data, GError **error);
