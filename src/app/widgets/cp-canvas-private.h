#pragma once

#include "cp-canvas.h"

/* Zooms, then brings what was at one point of the widget to another. */
void cp_canvas_move(CpCanvas *self, double factor, CpPoint from, CpPoint to);

/* Each adds its controllers. The canvas owns their state. */
void cp_canvas_add_gestures(CpCanvas *canvas);

typedef struct CpCrosshair CpCrosshair;
CpCrosshair *cp_canvas_add_keys(CpCanvas *canvas);
void cp_crosshair_snapshot(const CpCrosshair *self, GtkSnapshot *snapshot, const CpViewport *view);

/* Dropping something here does nothing with it. */
#define CP_CANVAS_NOWHERE ((CpPoint){-1e6, -1e6})
