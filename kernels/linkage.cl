/* Borůvka's method; see cp-linkage-ops.h. */

/* A work item for each item, which writes only its own cells. With a stride, the weights are a
 * matrix. That is symmetric, so an item reads its column, and neighbours read adjacent cells. */
kernel void
find_lightest(uint n_items, global const real *weights, ulong stride, global const uint *start,
              global const uint *neighbour, global const uint *component, global uint *nearest,
              global real *lightest)
{
  uint u = get_global_id(0);

  if (u >= n_items || nearest[u] == NONE || component[nearest[u]] != component[u])
    return;

  uint own = component[u];
  uint end = stride ? n_items : start[u + 1];
  uint best = NONE;
  real least = INFINITY;

  for (uint k = stride ? 0 : start[u]; k < end; k++) {
    uint v = stride ? k : neighbour[k];
    real weight = weights[stride ? k * stride + u : k];

    if ((weight < least || (weight == least && best != NONE && v < best)) && component[v] != own) {
      best = v;
      least = weight;
    }
  }
  nearest[u] = best;
  lightest[u] = least;
}
