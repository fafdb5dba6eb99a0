/* Where a picture's own coordinates fall on a surface. */
#pragma once

#include "cp-graph.h"

#include <cairo.h>

typedef struct {
  cairo_rectangle_t area; /* the part of the surface that shows the picture */
  CpPoint centre;         /* the picture's point in the middle of the area */
  CpPoint scale;          /* surface units for each of the picture's */
} CpViewport;

/* How a person has panned and zoomed a fitted picture. All zeros leave it fitted. */
typedef struct {
  double zoom;
  CpPoint offset; /* from the fitted centre, in the picture's units */
} CpCamera;

static inline CpViewport
cp_viewport_aim(CpViewport view, const CpCamera *camera)
{
  double zoom = camera->zoom > 0 ? camera->zoom : 1;

  view.centre = (CpPoint){view.centre.x + camera->offset.x, view.centre.y + camera->offset.y};
  view.scale = (CpPoint){view.scale.x * zoom, view.scale.y * zoom};
  return view;
}

/* Pixels for each unit of cr's surface. A vector surface gets enough of them for print. */
static inline double
cp_get_resolution(cairo_t *cr)
{
  double resolution = 3;

  if (cairo_surface_get_type(cairo_get_target(cr)) == CAIRO_SURFACE_TYPE_IMAGE)
    cairo_surface_get_device_scale(cairo_get_target(cr), &resolution, NULL);
  return resolution;
}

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
