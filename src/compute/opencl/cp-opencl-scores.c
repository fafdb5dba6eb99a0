#include "cp-opencl.h"
#include "cp-scores.h"

static void
fill_cells(CpDense *out, const CpSimilarity *v, const CpFill *fill)
{
  cp_opencl_run(
      out->buffer.backend, "scores", "fill", CP_DOUBLE, cp_grid_of_rows(out), CP_ARG_DENSE(out),
      CP_ARG_ULONG(out->stride), CP_ARG_UINT(fill->mode), CP_ARG_UINT(fill->first_row),
      CP_ARG_UINT(v->rows), CP_ARG_UINT(v->columns), CP_ARG_UINT(v->n_terms),
      CP_ARG_BUFFER(v->terms), CP_ARG_BUFFER(v->a), CP_ARG_BUFFER(v->b), CP_ARG_DENSE(v->outside),
      CP_ARG_REAL(v->outside_scale), CP_ARG_REAL(v->outside_missing), CP_ARG_REAL(fill->noise),
      CP_ARG_UINT(cp_noise_key(fill->seed, FALSE)), CP_ARG_UINT(cp_noise_key(fill->seed, TRUE)),
      CP_ARG_UINT(fill->weights.rank), CP_ARG_BUFFER(fill->weights.p),
      CP_ARG_BUFFER(fill->weights.q), CP_ARG_BUFFER(fill->pinned), CP_ARG_REAL(fill->pin_weight),
      CP_ARG_BUFFER(fill->row_flags), CP_ARG_BUFFER(fill->column_flags), CP_ARG_REAL(fill->scale));
}

static void
mask_cells(CpDense *x, const CpBuffer *mask, double value)
{
  cp_opencl_run(x->buffer.backend, "scores", "mask_cells", x->precision, cp_grid_of_rows(x),
                CP_ARG_DENSE(x), CP_ARG_ULONG(x->stride), CP_ARG_UINT(x->columns),
                CP_ARG_BUFFER(mask), CP_ARG_REAL(value));
}

static void
pick(const CpDense *x, const CpBuffer *columns, CpBuffer *values)
{
  CpGrid grid = cp_grid_of_items(x->buffer.backend, x->rows);

  cp_opencl_run(x->buffer.backend, "scores", "pick", x->precision, grid, CP_ARG_BUFFER(values),
                CP_ARG_DENSE(x), CP_ARG_ULONG(x->stride), CP_ARG_UINT(x->rows),
                CP_ARG_BUFFER(columns));
}

static void
survey(const CpSurvey *job)
{
  const CpDense *x = job->x;
  CpBackend *backend = x->buffer.backend;

  cp_opencl_run(backend, "scores", "survey_rows", x->precision, cp_grid_of_rows(x),
                CP_ARG_BUFFER(job->best), CP_ARG_BUFFER(job->best_score),
                CP_ARG_BUFFER(job->row_totals), CP_ARG_BUFFER(job->weights), CP_ARG_DENSE(x),
                CP_ARG_ULONG(x->stride), CP_ARG_UINT(x->columns), CP_ARG_BUFFER(job->mask));
  if (!job->picture && !job->weights)
    return;

  gsize group = cp_opencl(backend)->group;
  guint team = MIN(job->block, group);
  CpDense bands = {{0}, cp_groups(x->rows, job->block), x->columns, x->stride, x->precision};
  CpGrid grid = {{cp_groups(cp_groups(x->columns, job->block), group / team), bands.rows},
                 {group, 1}};

  if (job->weights)
    bands.buffer = *cp_opencl_scratch(backend, bands.rows * x->stride * x->precision);
  cp_opencl_run(backend, "scores", "survey_columns", x->precision, grid, CP_ARG_DENSE(job->picture),
                CP_ARG_ULONG(job->picture ? job->picture->stride : 0), CP_ARG_DENSE(&bands),
                CP_ARG_BUFFER(job->weights), CP_ARG_UINT(job->block), CP_ARG_UINT(team),
                CP_ARG_DENSE(x), CP_ARG_ULONG(x->stride), CP_ARG_UINT(x->rows),
                CP_ARG_UINT(x->columns), CP_ARG_BUFFER(job->mask));
  if (job->weights)
    cp_opencl_total_columns(job->column_totals, &bands);
}

const CpScoresOps cp_opencl_scores_ops = {fill_cells, mask_cells, pick, survey};
