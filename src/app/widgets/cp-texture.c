#include "cp-texture.h"

GdkTexture *
cp_texture_paint(int width, int height, int resolution, CpTexturePaintFunc paint, gpointer data)
{
  int columns = width * resolution;
  int rows = height * resolution;
  gsize size = (gsize)columns * rows * 4;
  guint8 *pixels = g_malloc0(size);
  cairo_surface_t *surface =
      cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_ARGB32, columns, rows, columns * 4);

  cairo_surface_set_device_scale(surface, resolution, resolution);

  cairo_t *cr = cairo_create(surface);
  paint(data, cr);
  cairo_destroy(cr);
  cairo_surface_finish(surface);
  cairo_surface_destroy(surface);

  g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, size);
  return gdk_memory_texture_new(columns, rows, GDK_MEMORY_DEFAULT, bytes, (gsize)columns * 4);
}
