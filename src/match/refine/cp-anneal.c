#include "cp-anneal.h"

#include "cp-support.h"
#include "explain/cp-probe.h"

#define DAMPING 0.8F
/* Sinkhorn sweeps go on until the columns' sums are off by this much on average. */
#define BALANCED 0.02
#define MOST_SWEEPS 20
/* All but the last overshoot by half their step's logarithm, up to that of this. */
#define MOST_OVERSHOOT 5.0F
#define MOST_SCALE 1e15F
/* P is diffuse while its rows' largest cells average less than this; no β beyond the next helps. */
#define DIFFUSE 0.5
#define MOST_BETA 4

struct CpAnnealer {
  CpRun *run;
  guint side; /* of the rows */
  CpDense *p;
  CpDense *prior;
  CpDense *scores;
  CpDense *work;
  CpBuffer *row_scales;

  /* For each column. */
  double *price; /* the log of its scaling, carried from round to round */
  float *mass;   /* its sum in P */
  float *offset;
  float *scale;
  float *total;
  float *slack;
  float *filled; /* its sum, slack included, before it is scaled again */
};

CpAnnealer *
cp_annealer_new(CpRun *run, guint side)
{
  CpAnnealer *self = g_new0(CpAnnealer, 1);
  gsize rows = (side == CP_A ? run->problem->a : run->problem->b)->n_vertices;
  gsize columns = (side == CP_A ? run->problem->b : run->problem->a)->n_vertices;

  self->run = run;
  self->side = side;
  self->p = cp_dense_new(run->backend, rows, columns, CP_FLOAT);
  self->prior = cp_dense_new(run->backend, rows, columns, CP_FLOAT);
  self->scores = cp_dense_new(run->backend, rows, columns, CP_FLOAT);
  self->work = cp_dense_new(run->backend, rows, columns, CP_FLOAT);
  self->row_scales = cp_buffer_new(run->backend, rows * sizeof(float), NULL);
  self->price = g_new(double, columns);
  self->mass = g_new(float, 6 * columns);
  self->offset = self->mass + columns;
  self->scale = self->offset + columns;
  self->total = self->scale + columns;
  self->slack = self->total + columns;
  self->filled = self->slack + columns;
  return self;
}

void
cp_annealer_free(CpAnnealer *annealer)
{
  cp_dense_free(annealer->p);
  cp_dense_free(annealer->prior);
  cp_dense_free(annealer->scores);
  cp_dense_free(annealer->work);
  cp_buffer_free(annealer->row_scales);
  g_free(annealer->price);
  g_free(annealer->mass);
  g_free(annealer);
}

static CpSparse *
identity_new(guint n)
{
  CpSparse *identity = cp_sparse_new(n, n, n);

  for (guint i = 0; i < n; i++) {
    cp_sparse_append(identity, i, 1);
    cp_sparse_end_row(identity);
  }
  return identity;
}

static void
transpose(CpDense *out, const CpDense *x)
{
  g_autoptr(CpSparse) identity = identity_new(x->rows);
  g_autoptr(CpOperator) s =
      cp_operator_new_in_form(x->buffer.backend, identity, CP_FLOAT, CP_FORM_SPARSE);

  if (cp_dense_is_usable(out))
    out->buffer.backend->product->multiply(&(CpMultiplication){out, TRUE, CP_REPLACE, 1, s, x});
}

/* out ← [out +] scale · the shortlist, whose own side may be the rows or the columns. */
static void
spread(CpDense *out, CpUpdate update, double scale, const CpShortlist *shortlist, gboolean as_rows)
{
  g_autoptr(CpSparse) identity = identity_new(shortlist->n_rows);
  g_autoptr(CpSparse) cells = cp_sparse_new(as_rows ? out->columns : out->rows, shortlist->n_rows,
                                            (gsize)shortlist->n_rows * CP_SHORTLIST_LENGTH);

  for (guint u = 0; u < shortlist->n_rows; u++) {
    for (guint k = 0; k < CP_SHORTLIST_LENGTH; k++)
      if (shortlist->rows[u].partner[k] != CP_NONE)
        cp_sparse_append(cells, shortlist->rows[u].partner[k],
                         scale * shortlist->rows[u].weight[k]);
    cp_sparse_end_row(cells);
  }

  g_autoptr(CpSparse) turned = cp_sparse_transpose(cells);
  cp_product_sparse(out, update, as_rows ? identity : turned, as_rows ? turned : identity);
}

CpDense *
cp_run_spread(CpRun *run, const CpShortlist *shortlist)
{
  CpDense *p = cp_dense_new(run->backend, run->problem->a->n_vertices, run->problem->b->n_vertices,
                            CP_FLOAT);

  spread(p, CP_REPLACE, 1, shortlist, shortlist->side == CP_A);
  cp_scores_mask(p, run->forbidden, -INFINITY);
  return p;
}

void
cp_run_show(CpRun *run, const CpDense *p)
{
  cp_recorder_emit(run->recorder, CP_PHASE_REFINEMENT, ++run->result->refinement_rounds, NAN, p);
}

static void
show_round(CpAnnealer *self)
{
  if (self->side == CP_A || !cp_recorder_is_watched(self->run->recorder)) {
    cp_run_show(self->run, self->p);
    return;
  }

  g_autoptr(CpDense) upright =
      cp_dense_new(self->run->backend, self->p->columns, self->p->rows, CP_FLOAT);
  transpose(upright, self->p);
  cp_run_show(self->run, upright);
}

/* cp_model_affinity() for every pair, with noise; rows are A's. */
static void
fill_affinities(CpRun *run, CpDense *out, const CpModel *model, const CpSchedule *schedule)
{
  gsize n_clues = model->vertex_clues->len;
  g_autofree float *shapes = g_new(float, 2 * n_clues + 1);
  g_autofree CpTrait *a = g_new(CpTrait, n_clues * out->rows + 1);
  g_autofree float *b = g_new0(float, 3 * n_clues * out->stride + 1);

  for (gsize k = 0; k < n_clues; k++) {
    const CpClue *clue = model->vertex_clues->pdata[k];
    float *columns = b + 3 * k * out->stride;

    shapes[2 * k] = clue->sharpness;
    shapes[2 * k + 1] = clue->floor;
    memcpy(a + k * out->rows, clue->traits[CP_A], out->rows * sizeof *a);
    for (gsize v = 0; v < out->columns; v++) {
      memcpy(&columns[v], &clue->traits[CP_B][v].code, sizeof(int));
      columns[out->stride + v] = clue->traits[CP_B][v].z;
      columns[2 * out->stride + v] = clue->traits[CP_B][v].lift;
    }
  }

  g_autoptr(CpBuffer) shapes_buffer =
      cp_buffer_new(run->backend, (2 * n_clues + 1) * sizeof *shapes, shapes);
  g_autoptr(CpBuffer) a_buffer =
      cp_buffer_new(run->backend, (n_clues * out->rows + 1) * sizeof *a, a);
  g_autoptr(CpBuffer) b_buffer =
      cp_buffer_new(run->backend, (3 * n_clues * out->stride + 1) * sizeof *b, b);
  cp_soft_fill_prior(out,
                     &(CpPrior){n_clues, shapes_buffer, a_buffer, b_buffer,
                                run->similarity->outside, (float)(1 / model->vertex_matrix_mean),
                                (float)schedule->noise, schedule->seed});
  cp_scores_mask(out, run->forbidden, -INFINITY);
}

static void
fill_prior(CpAnnealer *self, const CpModel *model, const CpSchedule *schedule)
{
  if (self->side == CP_A) {
    fill_affinities(self->run, self->prior, model, schedule);
  } else {
    g_autoptr(CpDense) upright =
        cp_dense_new(self->run->backend, self->p->columns, self->p->rows, CP_FLOAT);

    fill_affinities(self->run, upright, model, schedule);
    transpose(self->prior, upright);
  }
}

/* A vertex of the larger graph pays for each edge to a neighbour that is paired too. */
static void
set_offsets(CpAnnealer *self, const CpModel *model, double beta)
{
  const CpModelSide *far = &model->side[!self->side];
  double cost = self->p->columns > self->p->rows ? beta * far->cost / model->trust : 0;

  for (guint v = 0; v < self->p->columns; v++) {
    float load = 0;

    for (guint way = 0; cost != 0 && way < cp_graph_count_ways(far->graph); way++) {
      const CpAdjacency *rows = cp_graph_way(far->graph, way);

      for (guint i = rows->start[v]; i < rows->start[v + 1]; i++)
        load += self->mass[rows->neighbour[i]];
    }
    self->offset[v] = (float)(self->price[v] - cost * load);
  }
}

/* Finds the scalings of the scores' rows and columns. */
static void
sinkhorn(CpAnnealer *self)
{
  gsize columns = self->p->columns;
  double spare = (double)(columns - self->p->rows);
  double highest = -INFINITY;
  gboolean done = FALSE;

  for (gsize v = 0; v < columns; v++)
    highest = MAX(highest, self->price[v]);
  for (gsize v = 0; v < columns; v++) {
    self->scale[v] = 1;
    self->slack[v] =
        spare > 0 ? expf(MAX((float)(self->price[v] - highest), CP_LEAST_EXPONENT)) : 0;
  }
  for (guint sweep = 1; !done; sweep++) {
    double slack_sum = G_MINFLOAT;
    double error = 0;

    cp_soft_balance(self->scores, self->scale, self->row_scales, self->total);
    for (gsize v = 0; v < columns; v++)
      slack_sum += self->slack[v] * self->scale[v];
    for (gsize v = 0; v < columns; v++) {
      float sum = self->total[v] + (float)(spare * self->slack[v] / slack_sum);

      self->filled[v] = sum > 0 ? sum * self->scale[v] : 1;
      error += fabsf(self->filled[v] - 1);
    }
    done = sweep == MOST_SWEEPS || error < BALANCED * (double)columns;
    for (gsize v = 0; v < columns; v++) {
      float step = 1 / self->filled[v];

      if (!done)
        step *= sqrtf(CLAMP(step, 1 / MOST_OVERSHOOT, MOST_OVERSHOOT));
      self->scale[v] = CLAMP(self->scale[v] * step, 1 / MOST_SCALE, MOST_SCALE);
    }
  }
}

static double
weigh_prior(const CpModel *model, double beta)
{
  return MAX(beta / model->trust, 1);
}

/* Turns the support in the scores into a share of P. */
static void
update(CpAnnealer *self, const CpModel *model, double beta, float share)
{
  gsize columns = self->p->columns;
  double mean_price = 0;

  set_offsets(self, model, beta);
  cp_soft_exponentiate(self->scores, (float)beta / 2, self->prior, (float)weigh_prior(model, beta),
                       self->offset);
  sinkhorn(self);
  cp_soft_blend(self->p, share, self->scores, self->row_scales, self->scale);
  for (gsize v = 0; v < columns; v++) {
    self->price[v] += logf(self->scale[v]);
    self->mass[v] += share * (self->total[v] * self->scale[v] - self->mass[v]);
    mean_price += self->price[v] / (double)columns;
  }
  for (gsize v = 0; v < columns; v++)
    self->price[v] -= mean_price;
}

static void
update_with_probe(CpAnnealer *self, const CpModel *model, double beta, float share)
{
  CpRound round = {model,        beta,        weigh_prior(model, beta), share,        self->p,
                   self->scores, self->prior, self->row_scales,         self->offset, self->scale};

  cp_probe_before_round(self->run, &round);
  update(self, model, beta, share);
  cp_probe_after_round(self->run, &round);
}

static gboolean
is_diffuse(const CpDense *p)
{
  g_autofree guint *best = g_new(guint, p->rows);
  g_autofree double *largest = g_new(double, p->rows);
  double sum = 0;

  cp_scores_find_maxima(p, NULL, &(CpMaxima){best, largest});
  for (gsize u = 0; u < p->rows; u++)
    sum += largest[u];
  return sum < DIFFUSE * (double)p->rows;
}

static CpShortlist *
list_peaks(const CpAnnealer *self)
{
  gsize n_peaks = self->p->rows * CP_SOFT_LANES;
  g_autofree guint *columns = g_new(guint, n_peaks);
  g_autofree float *values = g_new(float, n_peaks);
  CpShortlist *peaks = cp_shortlist_new(self->side, self->p->rows);

  cp_soft_find_peaks(self->p, columns, values);
  for (gsize i = 0; i < n_peaks && !cp_backend_stopped(self->run->backend); i++)
    if (values[i] > 1e-12F)
      cp_shortlist_add(peaks, i / CP_SOFT_LANES, columns[i], values[i]);
  return peaks;
}

CpShortlist *
cp_annealer_run(CpAnnealer *annealer, const CpModel *model, const CpSchedule *schedule)
{
  CpBackend *backend = annealer->run->backend;
  g_autoptr(CpSupport) support = cp_support_new(backend, model);
  double growth = pow(schedule->last_beta / schedule->first_beta, 1.0 / (schedule->rounds - 1));
  double beta = schedule->first_beta;

  fill_prior(annealer, model, schedule);
  if (schedule->biased) {
    g_autofree CpShortlist *held = cp_shortlist_new_pairs(annealer->side, schedule->biased);

    spread(annealer->prior, CP_ACCUMULATE, schedule->bias, held, TRUE);
  }
  for (gsize v = 0; v < annealer->p->columns; v++)
    annealer->price[v] = annealer->mass[v] = 0;
  cp_buffer_zero(&annealer->p->buffer);
  cp_buffer_zero(&annealer->scores->buffer);
  update(annealer, model, beta, 1);

  for (guint round = 0; !cp_backend_stopped(backend); round++) {
    if (round >= schedule->rounds && (beta > MOST_BETA || !is_diffuse(annealer->p)))
      break;
    cp_support_compute(support, annealer->scores, annealer->p, annealer->work);
    if (schedule->watched && annealer->run->probe)
      update_with_probe(annealer, model, beta, DAMPING);
    else
      update(annealer, model, beta, DAMPING);
    if (schedule->watched)
      show_round(annealer);
    beta *= growth;
    for (gsize v = 0; v < annealer->p->columns; v++)
      annealer->price[v] *= growth;
  }
  return list_peaks(annealer);
}

double
cp_anneal_estimate_work(const CpModel *model)
{
  double cells = (model->problem->a->n_vertices + 16.0) * (model->problem->b->n_vertices + 16.0);

  return cells * (2 + cp_support_estimate_work(model)) / 2 + 10000;
}
