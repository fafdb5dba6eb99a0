#include "matrices.h"

#include "families.h"

#include <math.h>

typedef enum {
  RANDOM,
  SCALE_FREE,
  GRID,
  TREE,
  REGULAR
} Shape;
typedef enum {
  PLAIN,
  MEASURED,
  CLASSES
} Attribute;

typedef struct {
  const char *name;
  Shape shape;
  gboolean directed;
  Attribute attribute;
  double edge_loss;
  guint steps;
} GasmKind;

static const GasmKind gasm_kinds[] = {
    {"gasm-undirected", RANDOM, FALSE, PLAIN, 0.05, 4},
    {"gasm-undirected-copy", RANDOM, FALSE, PLAIN, 0, 4},
    {"gasm-directed", RANDOM, TRUE, PLAIN, 0.05, 4},
    {"gasm-directed-copy", RANDOM, TRUE, PLAIN, 0, 4},
    {"gasm-attribute", RANDOM, FALSE, MEASURED, 0.05, 4},
    {"gasm-directed-attribute", RANDOM, TRUE, MEASURED, 0.05, 4},
    {"gasm-classes", RANDOM, FALSE, CLASSES, 0.05, 4},
    {"gasm-scale-free", SCALE_FREE, FALSE, PLAIN, 0.05, 6},
    {"gasm-directed-scale-free", SCALE_FREE, TRUE, PLAIN, 0.05, 6},
    {"gasm-grid-copy", GRID, FALSE, PLAIN, 0, 10},
    {"gasm-directed-grid", GRID, TRUE, PLAIN, 0.05, 10},
    {"gasm-tree-copy", TREE, FALSE, PLAIN, 0, 10},
    {"gasm-directed-tree", TREE, TRUE, PLAIN, 0.05, 10},
    {"gasm-regular-copy", REGULAR, FALSE, PLAIN, 0, 4},
};

/* What a row or a column is like: uniform numbers, and a place in a hidden permutation. */
typedef struct {
  double x;
  double y;
  guint place;
} Trait;

typedef double (*Formula)(Trait a, Trait b, double noise);

#define FORMULA(name, expression)                                                                  \
  static double name(Trait a, Trait b, double noise)                                               \
  {                                                                                                \
    return expression;                                                                             \
  }

FORMULA(uniform_cost, -noise)
FORMULA(few_values, floor(4 * noise))
FORMULA(all_equal, 1)
FORMULA(tied_blocks, floor(5 * a.x) * floor(5 * b.x))
FORMULA(additive, a.x + b.x)
FORMULA(product_cost, -(double)a.place *b.place)
FORMULA(distance_cost, -hypot(a.x - b.x, a.y - b.y))
FORMULA(triangle, a.place <= b.place ? noise : -INFINITY)
FORMULA(mostly_forbidden, noise < 0.01 * a.x ? 100 * noise - b.x : -INFINITY)
FORMULA(log_belief, a.place / 4 == b.place / 4 ? -log(4) : -20 * (1 + noise) * a.y)
FORMULA(belief, a.place < 100 && b.place < 100 ? 0.01 : exp(5 * log_belief(a, b, noise)))

static const struct {
  const char *name;
  Formula formula;
  CpPrecision precision;
} formula_kinds[] = {
    {"uniform", uniform_cost, CP_DOUBLE},   {"few-values", few_values, CP_FLOAT},
    {"all-equal", all_equal, CP_FLOAT},     {"tied-blocks", tied_blocks, CP_DOUBLE},
    {"additive", additive, CP_DOUBLE},      {"product", product_cost, CP_DOUBLE},
    {"distance", distance_cost, CP_DOUBLE}, {"triangle", triangle, CP_DOUBLE},
    {"sparse", mostly_forbidden, CP_FLOAT}, {"log-belief", log_belief, CP_FLOAT},
    {"belief", belief, CP_FLOAT},
};

static Trait *
draw_traits(guint count, CpRandom *random)
{
  Trait *traits = g_new(Trait, count);
  g_autofree guint *places = g_new(guint, count);

  for (guint k = 0; k < count; k++)
    places[k] = k;
  cp_random_shuffle(random, places, count);
  for (guint k = 0; k < count; k++) {
    traits[k].x = cp_random_uniform(random);
    traits[k].y = cp_random_uniform(random);
    traits[k].place = places[k];
  }
  return traits;
}

static CpMatrix *
evaluate(Formula formula, CpPrecision precision, guint rows, guint columns, CpRandom *random)
{
  CpMatrix *matrix = cp_matrix_new(rows, columns, precision, NULL);
  g_autofree Trait *a = draw_traits(rows, random);
  g_autofree Trait *b = draw_traits(columns, random);

#pragma omp parallel for
  for (guint i = 0; i < rows; i++) {
    CpRandom noise = {cp_hash64(random->state + i)};

    for (guint j = 0; j < columns; j++)
      cp_matrix_set(matrix, i, j, formula(a[i], b[j], cp_random_uniform(&noise)));
  }
  return matrix;
}

static CpGraph *
draw_graph(const GasmKind *kind, guint n, CpRandom *random)
{
  guint width = (guint)sqrt(n);

  while (n % width != 0)
    width--;
  switch (kind->shape) {
  case SCALE_FREE:
    return family_scale_free(n, 2, kind->directed, random);
  case GRID:
    return family_grid(width, n / width, kind->directed);
  case TREE:
    return family_random_tree(n, kind->directed, random);
  case REGULAR:
    return family_regular(n, 4, kind->directed, random);
  default:
    return family_random(n, MIN(0.5, (kind->directed ? 5.0 : 10.0) / n), kind->directed, random);
  }
}

/* next += (row i of A X) Bᵀ, where both get their degrees on the diagonal if `looped`. */
static void
add_product(const CpAdjacency *a, const CpAdjacency *b, gboolean looped, const CpMatrix *x, guint i,
            double *next)
{
  g_autofree double *sum = g_new(double, x->columns);
  const double *own = cp_matrix_row(x, i);
  double degree = cp_adjacency_degree(a, i);

  for (gsize j = 0; j < x->columns; j++)
    sum[j] = looped * degree * own[j];
  for (guint k = a->start[i]; k < a->start[i + 1]; k++) {
    const double *row = cp_matrix_row(x, a->neighbour[k]);

    for (gsize j = 0; j < x->columns; j++)
      sum[j] += row[j];
  }
  for (guint j = 0; j < x->columns; j++) {
    double cell = cp_adjacency_degree(b, j) * (looped ? sum[j] : degree * own[j]);

    for (guint k = b->start[j]; k < b->start[j + 1]; k++)
      cell += sum[b->neighbour[k]];
    next[j] += cell;
  }
}

static CpMatrix *
gasm_step(const CpGraph *a, const CpGraph *b, CpMatrix *scores)
{
  CpMatrix *next = cp_matrix_new(scores->rows, scores->columns, CP_DOUBLE, NULL);

#pragma omp parallel for schedule(dynamic, 16)
  for (guint i = 0; i < a->n_vertices; i++) {
    add_product(&a->out, &b->out, !a->directed, scores, i, cp_matrix_row(next, i));
    if (a->directed)
      add_product(&a->in, &b->in, FALSE, scores, i, cp_matrix_row(next, i));
  }
  cp_matrix_unref(scores);
  return next;
}

static CpMatrix *
gasm_scores(const GasmKind *kind, guint rows, guint columns, CpRandom *random)
{
  g_autoptr(GArray) truth = NULL;
  g_autoptr(CpGraph) a = draw_graph(kind, rows, random);
  g_autoptr(CpGraph) b = rows == columns ? family_damage(a, 0, kind->edge_loss, random, &truth)
                                         : draw_graph(kind, columns, random);
  g_autofree Trait *of_a = draw_traits(rows, random);
  g_autofree Trait *of_b = draw_traits(columns, random);
  CpMatrix *scores = cp_matrix_new(rows, columns, CP_DOUBLE, NULL);

  for (guint k = 0; truth && k < truth->len; k++)
    of_b[g_array_index(truth, CpVerdict, k).b].x = of_a[g_array_index(truth, CpVerdict, k).a].x;
#pragma omp parallel for
  for (guint i = 0; i < rows; i++) {
    CpRandom noise = {cp_hash64(random->state + i)};

    for (guint j = 0; j < columns; j++) {
      double gap = of_a[i].x - of_b[j].x;
      double factor = kind->attribute == MEASURED ? exp(-3 * gap * gap) : 1;
      double degrees = (double)cp_adjacency_degree(&a->out, i) * cp_adjacency_degree(&b->out, j) +
                       (double)cp_adjacency_degree(&a->in, i) * cp_adjacency_degree(&b->in, j);

      cp_matrix_set(scores, i, j, (factor + 1e-10 * cp_random_uniform(&noise)) * degrees);
    }
  }
  for (guint step = 0; step < kind->steps; step++)
    scores = gasm_step(a, b, scores);
  for (guint i = 0; kind->attribute == CLASSES && i < rows; i++)
    for (guint j = 0; j < columns; j++)
      if ((int)(5 * of_a[i].y) != (int)(5 * of_b[j].y))
        cp_matrix_set(scores, i, j, -INFINITY);
  return scores;
}

char **
matrix_kinds(void)
{
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();

  for (gsize k = 0; k < G_N_ELEMENTS(gasm_kinds); k++)
    g_strv_builder_add(names, gasm_kinds[k].name);
  for (gsize k = 0; k < G_N_ELEMENTS(formula_kinds); k++)
    g_strv_builder_add(names, formula_kinds[k].name);
  return g_strv_builder_end(names);
}

CpMatrix *
matrix_generate(const char *kind, guint rows, guint columns, guint64 seed)
{
  CpRandom random = {seed};

  for (gsize k = 0; k < G_N_ELEMENTS(gasm_kinds); k++)
    if (g_str_equal(kind, gasm_kinds[k].name))
      return gasm_scores(&gasm_kinds[k], rows, columns, &random);
  for (gsize k = 0; k < G_N_ELEMENTS(formula_kinds); k++)
    if (g_str_equal(kind, formula_kinds[k].name))
      return evaluate(formula_kinds[k].formula, formula_kinds[k].precision, rows, columns, &random);
  return NULL;
}

double
assignment_total(const CpMatrix *scores, const CpAssignment *assignment)
{
  double total = 0;

  for (guint i = 0; i < scores->rows; i++)
    if (assignment->matching->of_a[i] != CP_NONE)
      total += cp_matrix_get(scores, i, assignment->matching->of_a[i]);
  return total;
}

static double
largest_number(const CpMatrix *scores, const CpAssignment *assignment)
{
  double largest = 0;

  for (guint i = 0; i < scores->rows; i++)
    for (guint j = 0; j < scores->columns; j++)
      if (isfinite(cp_matrix_get(scores, i, j)))
        largest = fmax(largest, fabs(cp_matrix_get(scores, i, j)));
  for (guint i = 0; i < scores->rows; i++)
    largest = fmax(largest, fabs(assignment->row_duals[i]));
  for (guint j = 0; j < scores->columns; j++)
    largest = fmax(largest, fabs(assignment->column_duals[j]));
  return largest;
}

static double
unpaired_fault(guint count, const guint *partners, const double *duals, double scale)
{
  double least = INFINITY, fault = 0;

  for (guint k = 0; k < count; k++)
    least = MIN(least, duals[k]);
  for (guint k = 0; k < count; k++)
    if (partners[k] == CP_NONE && duals[k] > least)
      fault = MAX(fault, (duals[k] - least) / (fabs(duals[k]) + fabs(least) + scale));
  return fault;
}

double
assignment_fault(const CpMatrix *scores, const CpAssignment *assignment, gboolean own_scale)
{
  const CpMatching *matching = assignment->matching;
  const double *u = assignment->row_duals, *v = assignment->column_duals;
  double scale = own_scale ? 0 : largest_number(scores, assignment);
  double fault = fmax(unpaired_fault(matching->n_a, matching->of_a, u, scale),
                      unpaired_fault(matching->n_b, matching->of_b, v, scale));

#pragma omp parallel for reduction(max : fault)
  for (guint i = 0; i < scores->rows; i++)
    for (guint j = 0; j < scores->columns; j++) {
      double regret = u[i] + v[j] - cp_matrix_get(scores, i, j);

      if (isnan(regret))
        fault = INFINITY;
      else if (regret < 0 || (regret > 0 && matching->of_a[i] == j))
        fault = fmax(fault, fabs(regret) / (fabs(u[i]) + fabs(v[j]) + scale));
    }
  return fault;
}
