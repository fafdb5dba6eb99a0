/* Where a picture's own coordinates fall on a surface. */
#pragma once

#include "cp-graph.h"

#include <cairo.h>

typedef struct {
  cairo_rectangle_t area; /* the part of the surface that shows the picture */
  CpPoint centre;         /* the picture's point in the middle of the area */
  CpPoint scale;          /* surface units for each of the picture's */
} CpViewport;

static inline CpPoint
cp_viewport_project(const CpViewport *view, CpPoint point)
{
  return (CpPoint){view->area.x + view->area.width / 2 + (point.x - view->centre.x) * view->scale.x,
                   view->area.y + view->area.height / 2 +
                       (point.y - view->centre.y) * view->scale.y};
}

static inline CpPoint
cp_viewport_unproject(const CpViewport *view, CpPoint at)
{
  return (CpPoint){view->centre.x + (at.x - view->area.x - view->area.width / 2) / view->scale.x,
                   view->centre.y + (at.y - view->area.y - view->area.height / 2) / view->scale.y};
}

/* Whether a point of the surface lies in the area, grown by a margin. */
static inline gboolean
cp_viewport_shows(const CpViewport *view, CpPoint at, double margin)
{
  return at.x >= view->area.x - margin && at.x <= view->area.x + view->area.width + margin &&
         at.y >= view->area.y - margin && at.y <= view->area.y + view->area.height + margin;
}

static inline void
cp_viewport_clip(const CpViewport *view, cairo_t *cr)
{
  cairo_rectangle(cr, view->area.x, view->area.y, view->area.width, view->area.height);
  cairo_clip(cr);
}

static inline gboolean
cp_viewport_equal(const CpViewport *first, const CpViewport *second)
{
  return first->area.x == second->area.x && first->area.y == second->area.y &&
         first->area.width == second->area.width && first->area.height == second->area.height &&
         first->centre.x == second->centre.x && first->centre.y == second->centre.y &&
         first->scale.x == second->scale.x && first->scale.y == second->scale.y;
}
