/* GASM on one small pair from start to assignment, with the operations of cp-gasm.c fused so that
 * the pair never leaves its thread. The table holds V, then E. */

typedef struct {
  SmallSide a;
  SmallSide b;
  GLOBAL const double *vertex_factors;
  GLOBAL const double *edge_factors; /* 0 if they are all 1 */
  GLOBAL double *x;
} SmallGasm;

/* X ← (V + H) ∘ Σ over the ways of R_A E R_Bᵀ */
INLINE void
start_scores(const SmallGasm *pair, const SmallSettings *settings, ulong *allowed)
{
  SmallSide a = pair->a, b = pair->b;
  double noise_unit = settings->stop.noise * 0x1p-31;
  double sums[SMALL_EDGES];
  uint column_keys[SMALL_VERTICES];

  for (uint v = 0; v < b.n; v++)
    column_keys[v] = mix32(v + settings->noise_keys[1]);
  for (uint u = 0; u < a.n; u++) {
    GLOBAL const double *factors = pair->vertex_factors + u * b.n;
    GLOBAL double *row = pair->x + u * b.n;
    uint row_key = mix32(u + settings->noise_keys[0]);

    for (uint v = 0; v < b.n; v++)
      row[v] = 0;
    for (uint way = 0; way < a.n_ways; way++) {
      for (uint f = 0; f < b.n_edges; f++)
        sums[f] = pair->edge_factors ? 0 : count_links(a, way, u);
      if (pair->edge_factors)
        FOR_EACH_LINK (link, a, way, u)
          for (uint f = 0; f < b.n_edges; f++)
            sums[f] += pair->edge_factors[link->edge * b.n_edges + f];
      for (uint v = 0; v < b.n; v++)
        FOR_EACH_LINK (link, b, way, v)
          row[v] += sums[link->edge];
    }
    allowed[u] = 0;
    for (uint v = 0; v < b.n; v++) {
      double draw = (int)(mix32(row_key + column_keys[v]) >> 1);

      row[v] = factors[v] == FORBIDDEN_FACTOR ? 0 : row[v] * fma(noise_unit, draw, factors[v]);
      allowed[u] |= (ulong)(factors[v] != FORBIDDEN_FACTOR) << v;
    }
  }
}

/* out ← [out +] scale · (S X)ᵀ, where S is the adjacency matrix by one way, or Q if undirected. */
INLINE void
multiply_and_turn(GLOBAL double *out, bool accumulate, double scale, SmallSide s, uint way,
                  GLOBAL const double *x, uint columns)
{
  double sums[SMALL_VERTICES];

  for (uint u = 0; u < s.n; u++) {
    double diagonal = s.n_ways == 1 ? count_links(s, 0, u) : 0;

    for (uint j = 0; j < columns; j++)
      sums[j] = 0;
    FOR_EACH_LINK (link, s, way, u)
      if (link->neighbour != u || s.n_ways == 2)
        for (uint j = 0; j < columns; j++)
          sums[j] += x[link->neighbour * columns + j];
    for (uint j = 0; j < columns; j++)
      sums[j] = fma(diagonal, x[u * columns + j], sums[j]);
    for (uint j = 0; j < columns; j++)
      out[j * s.n + u] = accumulate ? fma(scale, sums[j], out[j * s.n + u]) : scale * sums[j];
  }
}

/*   undirected   X ← Q_A X Q_B
 *   directed     X ← (out_A out_Bᵀ + in_A in_Bᵀ) ∘ X + A X Bᵀ + Aᵀ X B */
INLINE void
step_scores(const SmallGasm *pair, double scale)
{
  SmallSide a = pair->a, b = pair->b;
  uint cells = a.n * b.n;

  for (uint way = 0; way < a.n_ways; way++)
    multiply_and_turn(pair->x + (1 + way) * cells, false, scale, a, way, pair->x, b.n);
  if (a.n_ways == 1) {
    multiply_and_turn(pair->x, false, 1, b, 0, pair->x + cells, a.n);
    return;
  }
  for (uint u = 0; u < a.n; u++)
    for (uint v = 0; v < b.n; v++)
      pair->x[u * b.n + v] *= scale * (count_links(a, 0, u) * count_links(b, 0, v) +
                                       count_links(a, 1, u) * count_links(b, 1, v));
  for (uint way = 0; way < 2; way++)
    multiply_and_turn(pair->x, true, 1, b, way, pair->x + (1 + way) * cells, a.n);
}

/* The order is kept from one iteration to the next, when little of it changes. */
INLINE void
sort_signatures(double *sorted, uchar *order, const double *signatures, uint count)
{
  for (uint i = 0; i < count; i++) {
    uchar vertex = order[i];
    uint place = i;

    for (; place > 0 && sorted[place - 1] > signatures[vertex]; place--) {
      sorted[place] = sorted[place - 1];
      order[place] = order[place - 1];
    }
    sorted[place] = signatures[vertex];
    order[place] = vertex;
  }
}

INLINE void
take_census(Census *census, const SmallGasm *pair, const double *weights,
            uchar (*orders)[SMALL_VERTICES], double noise)
{
  uint counts[] = {pair->a.n, pair->b.n};
  double signatures[2][SMALL_VERTICES];
  double sorted[SMALL_VERTICES];

  for (uint v = 0; v < counts[1]; v++)
    signatures[1][v] = 0;
  for (uint u = 0; u < counts[0]; u++) {
    GLOBAL const double *row = pair->x + u * counts[1];
    double sum = 0;

    for (uint v = 0; v < counts[1]; v++)
      signatures[1][v] = fma(row[v], weights[u], signatures[1][v]);
    for (uint v = 0; v < counts[1]; v++)
      sum = fma(row[v], weights[v], sum);
    signatures[0][u] = sum;
  }
  for (uint side = 0; side < 2; side++) {
    sort_signatures(sorted, orders[side], signatures[side], counts[side]);
    count_classes(census, sorted, counts[side], noise);
  }
}

INLINE ulong
find_isolated(SmallSide side)
{
  ulong isolated = 0;

  for (uint u = 0; u < side.n; u++)
    isolated |= (ulong)(count_links(side, 0, u) + count_links(side, side.n_ways - 1, u) == 0) << u;
  return isolated;
}

/* A pair with an isolated vertex scores V, and a forbidden one −∞. */
INLINE void
finish_scores(const SmallGasm *pair, int exponent, const ulong *allowed)
{
  ulong isolated_a = find_isolated(pair->a), isolated_b = find_isolated(pair->b);
  double scale = scale_of_isolated(exponent);
  uint n = pair->b.n;

  for (uint u = 0; u < pair->a.n; u++) {
    FOR_EACH_BIT (v, isolated_a & BIT(u) ? FIRST_BITS(n) : isolated_b)
      pair->x[u * n + v] = scale * pair->vertex_factors[u * n + v];
    FOR_EACH_BIT (v, FIRST_BITS(n) & ~allowed[u])
      pair->x[u * n + v] = -INFINITY;
  }
}

INLINE void
run_small_gasm(SmallGraphs batch, SmallTask task, SmallSettings settings,
               GLOBAL const double *tables, GLOBAL double *scratch, GLOBAL SmallMatching *matching)
{
  SmallSide a, b;

  find_side(&a, batch, task.a);
  find_side(&b, batch, task.b);

  GLOBAL const double *table = tables + task.first_cell;
  SmallGasm pair = {a, b, table, task.edges_differ ? table + a.n * b.n : 0,
                    scratch + task.first_scratch};
  Course course = {a.n * b.n, MIN(batch.graphs[task.a].diameter, batch.graphs[task.b].diameter)};
  ulong allowed[SMALL_VERTICES];
  double weights[SMALL_VERTICES];
  uchar orders[2][SMALL_VERTICES];
  int exponent = 0;

  for (uint i = 0; i < SMALL_VERTICES; i++) {
    weights[i] = signature_weight(i);
    orders[0][i] = orders[1][i] = i;
  }
  start_scores(&pair, &settings, allowed);
  for (;;) {
    Census census = {INFINITY};

    take_census(&census, &pair, weights, orders, settings.stop.noise);
    count_iteration(&settings.stop, &course, &census);
    if (rule_on_stopping(&settings.stop, &course, &census) != GO_ON)
      break;

    int shift = choose_shift(&census);
    step_scores(&pair, ldexp(1.0, shift));
    exponent = shift_exponent(exponent, shift);
  }
  finish_scores(&pair, exponent, allowed);
  assign(pair.x, a.n, b.n, allowed, matching);
}
