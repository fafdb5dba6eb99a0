/* One graph of a pair as it is to be painted, and where its parts fall on a surface. */
#pragma once

#include "cp-frame.h"
#include "cp-layout.h"
#include "cp-styling.h"
#include "cp-text.h"
#include "cp-viewport.h"

typedef struct CpGraphScene CpGraphScene;

struct CpGraphScene {
  CpGraph *graph;
  CpLayout *layout;
  CpFrame *frame; /* NULL before there is a matching */
  CpSide side;
  const CpPalette *palette;
  CpFont font;         /* a size of 0 leaves the labels out */
  CpStyling *styling;  /* NULL for the plain drawing */
  CpSide tray_side;    /* the graph whose vertices fill the layout's tray */
  CpGraphScene *other; /* in an overlay, the graph under this one */
  const CpGraphScene
      *cover; /* the aligned graph over this one, if any: what both show is drawn once */
};

/* The copy holds its own references, but borrows the font's family. */
CpGraphScene *cp_graph_scene_copy(const CpGraphScene *scene);
void cp_graph_scene_free(CpGraphScene *scene);

CpViewport cp_graph_scene_fit(const CpGraphScene *scene, double width, double height);

/* The usual radius of a vertex. */
double cp_graph_scene_get_radius(const CpGraphScene *scene, const CpViewport *view);

static inline CpPoint
cp_graph_scene_locate(const CpGraphScene *scene, const CpViewport *view, guint vertex)
{
  return cp_viewport_project(view, scene->layout->points[vertex]);
}

/* Times the usual radius; 0 for a vertex that is hidden. */
static inline double
cp_graph_scene_get_size(const CpGraphScene *scene, guint vertex)
{
  return scene->styling && scene->styling->sizes ? scene->styling->sizes[vertex] : 1;
}

/* Whether the other graph has the edge too. */
static inline gboolean
cp_graph_scene_shares(const CpGraphScene *scene, guint edge)
{
  return !scene->frame ||
         cp_matching_get_partners(scene->frame->edges, scene->side)[edge] != CP_NONE;
}

gboolean cp_graph_scene_shows_edge(const CpGraphScene *scene, guint edge);

/* Whether it is a molecule, with room for its elements' letters. */
gboolean cp_graph_scene_shows_atoms(const CpGraphScene *scene, double radius);

/* The vertex, or the edge, at or near a point of the surface; or CP_NONE. */
guint cp_graph_scene_pick(const CpGraphScene *scene, const CpViewport *view, CpPoint at);
guint cp_graph_scene_pick_edge(const CpGraphScene *scene, const CpViewport *view, CpPoint at);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CpGraphScene, cp_graph_scene_free)
