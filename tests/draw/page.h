/* A clear image to paint on, and its pixels. */
#pragma once

#include "cp-viewport.h"

static inline cairo_t *
page_new(int width, int height)
{
  cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
  cairo_t *cr = cairo_create(surface);

  cairo_surface_destroy(surface);
  return cr;
}

static inline guint32
pixel_at(cairo_t *cr, CpPoint at)
{
  cairo_surface_t *surface = cairo_get_target(cr);

  g_assert_cmpint(cairo_status(cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_surface_flush(surface);
  return ((guint32 *)cairo_image_surface_get_data(
      surface))[(int)at.y * cairo_image_surface_get_width(surface) + (int)at.x];
}
