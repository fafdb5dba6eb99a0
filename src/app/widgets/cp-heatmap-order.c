#include "cp-heatmap-order.h"

#include "cp-job.h"
#include "cp-signal.h"

struct _CpHeatmapOrder {
  GObject parent_instance;
  CpSession *session;
  CpOrder *order;
  const CpFrame *source; /* that the order is of, only ever compared; NULL if it is final */
  GCancellable *job;
};

G_DEFINE_FINAL_TYPE(CpHeatmapOrder, cp_heatmap_order, G_TYPE_OBJECT)

static guint changed_signal;
static guint found_signal;

typedef struct {
  CpGraph *graphs[CP_N_SIDES];
  CpResult *result;
  CpFrame *frame;
  CpOrder *order;
} Grouping;

CpHeatmapOrder *
cp_heatmap_order_new(CpSession *session)
{
  CpHeatmapOrder *self = g_object_new(CP_TYPE_HEATMAP_ORDER, NULL);

  self->session = session;
  return self;
}

static void
clear(CpHeatmapOrder *self)
{
  cp_job_cancel(&self->job);
  g_clear_pointer(&self->order, cp_order_unref);
}

/* Takes the order. */
static void
set_order(CpHeatmapOrder *self, CpOrder *order, const CpFrame *source)
{
  clear(self);
  self->order = order;
  self->source = source;
  cp_selection_set_group(cp_session_get_selection(self->session), NULL, CP_NONE);
  g_signal_emit(self, changed_signal, 0);
}

static void
find_groups(gpointer data, GCancellable *cancellable, GError **error)
{
  Grouping *job = data;

  job->order =
      cp_order_new_grouped(job->graphs[CP_SIDE_A], job->graphs[CP_SIDE_B], job->result, job->frame);
}

static void
on_groups_found(gpointer owner, gpointer data, const GError *error)
{
  Grouping *job = data;

  set_order(owner, g_steal_pointer(&job->order), job->result ? NULL : job->frame);
  g_signal_emit(owner, found_signal, 0);
}

static void
grouping_free(gpointer data)
{
  Grouping *job = data;

  cp_graph_unref(job->graphs[CP_SIDE_A]);
  cp_graph_unref(job->graphs[CP_SIDE_B]);
  g_clear_pointer(&job->result, cp_result_unref);
  cp_frame_unref(job->frame);
  g_clear_pointer(&job->order, cp_order_unref);
  g_free(job);
}

static gboolean
is_current(CpHeatmapOrder *self, CpOrderKind kind)
{
  if (!self->order || self->order->kind != kind)
    return FALSE;
  return !self->source || (!cp_session_get_result(self->session) &&
                           (self->source == cp_session_get_frame(self->session) ||
                            !cp_timeline_is_playing(cp_session_get_timeline(self->session))));
}

void
cp_heatmap_order_update(CpHeatmapOrder *self, CpOrderKind kind)
{
  static const CpJobKind grouping = {find_groups, on_groups_found, grouping_free};
  CpFrame *frame = cp_session_get_frame(self->session);
  CpResult *result = cp_session_get_result(self->session);
  CpGraph *a = cp_session_get_graph(self->session, CP_SIDE_A);
  CpGraph *b = cp_session_get_graph(self->session, CP_SIDE_B);

  if (!frame) {
    set_order(self, NULL, NULL);
    return;
  }
  kind = cp_frame_has_matching(frame) ? kind : CP_ORDER_FILE;
  if (is_current(self, kind)) {
    cp_job_cancel(&self->job);
    return;
  }
  if (kind == CP_ORDER_FILE)
    set_order(self, cp_order_new(a, b, NULL), NULL);
  else if (kind == CP_ORDER_MATCH || !self->order)
    set_order(self, cp_order_new(a, b, result ? result->final.vertices : frame->vertices),
              result ? NULL : frame);
  if (kind == CP_ORDER_GROUPED && !self->job) {
    Grouping job = {{cp_graph_ref(a), cp_graph_ref(b)},
                    result ? cp_result_ref(result) : NULL,
                    cp_frame_ref(frame)};

    cp_job_start(&grouping, &self->job, self, g_memdup2(&job, sizeof job));
  }
}

CpOrder *
cp_heatmap_order_get(CpHeatmapOrder *self)
{
  return self->order;
}

static void
cp_heatmap_order_finalize(GObject *object)
{
  clear(CP_HEATMAP_ORDER(object));
  G_OBJECT_CLASS(cp_heatmap_order_parent_class)->finalize(object);
}

static void
cp_heatmap_order_class_init(CpHeatmapOrderClass *klass)
{
  G_OBJECT_CLASS(klass)->finalize = cp_heatmap_order_finalize;
  changed_signal = cp_signal_new("changed", klass);
  found_signal = cp_signal_new("found", klass);
}

static void
cp_heatmap_order_init(CpHeatmapOrder *self)
{
}
