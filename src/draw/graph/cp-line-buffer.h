/* Draws very many thin lines by adding up their coverage, far faster than stroking each. */
#pragma once

#include "cp-viewport.h"

typedef struct CpLineBuffer CpLineBuffer;

/* Covers the view's area at the resolution of cr's target. */
CpLineBuffer *cp_line_buffer_new(cairo_t *cr, const CpViewport *view);
void cp_line_buffer_free(CpLineBuffer *buffer);

/* Both ends must lie in the area. */
void cp_line_buffer_add(CpLineBuffer *buffer, CpPoint from, CpPoint to);

/* Paints cr's source through the lines; one line alone has about the given opacity. */
void cp_line_buffer_paint(const CpLineBuffer *buffer, cairo_t *cr, double opacity);

/* Shortens a line to its part in an area. Returns FALSE if there is none. */
gboolean cp_line_clip(const cairo_rectangle_t *area, CpPoint *from, CpPoint *to);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpLineBuffer, cp_line_buffer_free)
