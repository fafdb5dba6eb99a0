#include "cp-line-buffer.h"

#include <math.h>

/* Cells around the area, so that a line's second pixel needs no bounds check. */
#define BORDER 2
/* The opacity of a hairball, against which its vertices must stand out. */
#define DENSEST 0.45F

struct CpLineBuffer {
  CpPoint origin;
  double resolution;
  int width;
  int height;
  float *coverage;
};

CpLineBuffer *
cp_line_buffer_new(cairo_t *cr, const CpViewport *view)
{
  CpLineBuffer *buffer = g_new(CpLineBuffer, 1);
  double resolution = cp_get_resolution(cr);

  buffer->resolution = resolution;
  buffer->origin =
      (CpPoint){view->area.x - BORDER / resolution, view->area.y - BORDER / resolution};
  buffer->width = (int)ceil(view->area.width * resolution) + 2 * BORDER;
  buffer->height = (int)ceil(view->area.height * resolution) + 2 * BORDER;
  buffer->coverage = g_new0(float, (gsize)buffer->width * buffer->height);
  return buffer;
}

void
cp_line_buffer_free(CpLineBuffer *buffer)
{
  g_free(buffer->coverage);
  g_free(buffer);
}

/* Wu's method: one step along the longer axis, shared between two pixels across it. */
void
cp_line_buffer_add(CpLineBuffer *buffer, CpPoint from, CpPoint to)
{
  double x = (from.x - buffer->origin.x) * buffer->resolution - 0.5;
  double y = (from.y - buffer->origin.y) * buffer->resolution - 0.5;
  double dx = (to.x - from.x) * buffer->resolution;
  double dy = (to.y - from.y) * buffer->resolution;
  gboolean steep = fabs(dy) > fabs(dx);
  double along = steep ? y : x;
  double length = steep ? dy : dx;
  gsize along_step = steep ? buffer->width : 1;
  gsize across_step = steep ? 1 : buffer->width;

  if (length == 0)
    return;

  double slope = (steep ? dx : dy) / length;
  float ink = (float)sqrt(1 + slope * slope);
  int first = (int)ceil(MIN(along, along + length));
  int last = (int)floor(MAX(along, along + length));
  double across = (steep ? x : y) + slope * (first - along);

  for (int i = first; i <= last; i++, across += slope) {
    int whole = (int)across;
    float share = ink * (float)(across - whole);
    float *cell = buffer->coverage + i * along_step + whole * across_step;

    cell[0] += ink - share;
    cell[across_step] += share;
  }
}

void
cp_line_buffer_paint(const CpLineBuffer *buffer, cairo_t *cr, double opacity)
{
  cairo_surface_t *mask =
      cairo_image_surface_create(CAIRO_FORMAT_A8, buffer->width, buffer->height);
  guint8 *pixels = cairo_image_surface_get_data(mask);
  gsize stride = cairo_image_surface_get_stride(mask);

  /* This only nears its limit, so crowded parts keep their structure. */
  for (gsize y = 0; pixels && y < (gsize)buffer->height; y++) {
    for (int x = 0; x < buffer->width; x++) {
      float ink = (float)(opacity * buffer->resolution) * buffer->coverage[y * buffer->width + x];

      pixels[y * stride + x] = (guint8)(255 * ink / (1 + ink / DENSEST));
    }
  }
  cairo_surface_mark_dirty(mask);
  cairo_surface_set_device_scale(mask, buffer->resolution, buffer->resolution);
  cairo_mask_surface(cr, mask, buffer->origin.x, buffer->origin.y);
  cairo_surface_destroy(mask);
}

/* Narrows the range of t for which low ≤ start + t·step ≤ low + size. */
static gboolean
narrow(double start, double step, double low, double size, double range[2])
{
  if (step == 0)
    return start >= low && start <= low + size;

  double enter = (low - start) / step;
  double leave = (low + size - start) / step;
  range[0] = MAX(range[0], MIN(enter, leave));
  range[1] = MIN(range[1], MAX(enter, leave));
  return range[0] <= range[1];
}

gboolean
cp_line_clip(const cairo_rectangle_t *area, CpPoint *from, CpPoint *to)
{
  CpPoint start = *from;
  CpPoint step = {to->x - start.x, to->y - start.y};
  double range[2] = {0, 1};

  if (!narrow(start.x, step.x, area->x, area->width, range) ||
      !narrow(start.y, step.y, area->y, area->height, range))
    return FALSE;
  *from = (CpPoint){start.x + range[0] * step.x, start.y + range[0] * step.y};
  *to = (CpPoint){start.x + range[1] * step.x, start.y + range[1] * step.y};
  return TRUE;
}
