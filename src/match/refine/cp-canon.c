#include "cp-canon.h"

#include "cp-colouring.h"
#include "cp-random.h"
#include "cp-traces.h"

/* Traces takes plain undirected graphs, so a labelled edge becomes a path through a node of that
 * label, and a directed one a path through two. Nodes are the vertices and then these. */
typedef struct {
  CpGraph *links;
  GArray *colours; /* of guint64, by node */
} Encoding;

typedef struct {
  guint64 key; /* its colour while a piece is labelled; then its piece's hash */
  guint piece;
  guint place; /* in the piece's canonical order */
  guint orbit; /* the first place of its equals in the piece */
  guint node;
} Member;

static Encoding
encode(const CpColouring *colouring)
{
  const CpGraph *graph = colouring->graph;
  g_autofree guint8 *implied = cp_colouring_find_implied(colouring);
  g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(CpEdge));
  GArray *colours = g_array_new(FALSE, FALSE, sizeof(guint64));
  guint n_between = graph->directed ? 2 : colouring->edge_labels != NULL;

  g_array_append_vals(colours, colouring->colour, graph->n_vertices);
  for (guint e = 0; e < graph->n_edges; e++) {
    guint from = graph->edges[e].source;

    if (implied[e])
      continue;
    for (guint k = 0; k < n_between; k++) {
      guint64 colour = cp_hash64((colouring->edge_labels ? colouring->edge_labels[e] : 0) + k + 1);

      g_array_append_vals(links, &(CpEdge){from, colours->len}, 1);
      from = colours->len;
      g_array_append_val(colours, colour);
    }
    g_array_append_vals(links, &(CpEdge){from, graph->edges[e].target}, 1);
  }
  return (Encoding){cp_graph_new("", colours->len, FALSE, (CpEdge *)links->data, links->len),
                    colours};
}

static int
compare_members(const void *first, const void *second)
{
  const Member *x = first;
  const Member *y = second;

  if (x->key != y->key)
    return x->key > y->key ? 1 : -1;
  if (x->piece != y->piece)
    return x->piece > y->piece ? 1 : -1;
  return (x->place > y->place) - (x->place < y->place);
}

/* Sets the places and orbits of a piece's members, which are sorted by colour. */
static void
run_traces(const CpGraph *links, Member *members, guint size, const guint *local,
           GCancellable *cancellable)
{
  g_autofree size_t *starts = g_new(size_t, size);
  g_autofree int *numbers = g_new(int, 4 * (gsize)size);
  g_autoptr(GArray) neighbours = g_array_new(FALSE, FALSE, sizeof(int));
  int *degrees = numbers;
  int *lab = degrees + size;
  int *ptn = lab + size;
  int *orbits = ptn + size;

  for (guint i = 0; i < size; i++) {
    guint node = members[i].node;

    starts[i] = neighbours->len;
    degrees[i] = (int)cp_adjacency_degree(&links->out, node);
    for (guint k = links->out.start[node]; k < links->out.start[node + 1]; k++)
      g_array_append_vals(neighbours, &local[links->out.neighbour[k]], 1);
    ptn[i] = i + 1 < size && members[i + 1].key == members[i].key;
  }

  CpPiece piece = {(int)size, neighbours->len, starts, degrees, (int *)neighbours->data, ptn};
  if (!cp_traces_label(&piece, lab, orbits, cancellable))
    return;
  for (guint place = 0; place < size; place++) {
    Member *leader = &members[orbits[lab[place]]];

    leader->orbit = MIN(leader->orbit, place);
    members[lab[place]].place = place;
    members[lab[place]].orbit = leader->orbit;
  }
}

static void
label_piece(const Encoding *encoding, Member *members, guint size, guint *local,
            GCancellable *cancellable)
{
  const CpAdjacency *rows = &encoding->links->out;
  gboolean has_ties = FALSE;
  guint64 hash = 0;

  qsort(members, size, sizeof *members, compare_members);
  for (guint i = 0; i < size; i++)
    has_ties |= i > 0 && members[i].key == members[i - 1].key;
  for (guint i = 0; i < size; i++) {
    local[members[i].node] = members[i].place = i;
    members[i].orbit = has_ties ? CP_NONE : i;
  }
  if (has_ties && !g_cancellable_is_cancelled(cancellable))
    run_traces(encoding->links, members, size, local, cancellable);

  for (guint i = 0; i < size; i++) {
    guint64 sum = members[i].key + cp_hash64(members[i].place + 1);

    for (guint k = rows->start[members[i].node]; k < rows->start[members[i].node + 1]; k++)
      sum += cp_hash64(~(guint64)members[local[rows->neighbour[k]]].place);
    hash += cp_hash64(sum);
  }
  for (guint i = 0; i < size; i++)
    members[i].key = hash;
}

/* Lists the nodes piece by piece, each labelled. */
static Member *
label_pieces(const Encoding *encoding, GCancellable *cancellable)
{
  const CpAdjacency *rows = &encoding->links->out;
  const guint64 *colours = (guint64 *)encoding->colours->data;
  guint n_nodes = encoding->links->n_vertices;
  Member *members = g_new(Member, n_nodes + 1);
  g_autofree guint *local = g_new(guint, n_nodes + 1);
  g_autofree guint8 *seen = g_new0(guint8, n_nodes + 1);

  for (guint root = 0, end = 0; root < n_nodes; root++) {
    guint first = end;

    if (seen[root])
      continue;
    seen[root] = TRUE;
    members[end++] = (Member){colours[root], root, root, .node = root};
    for (guint i = first; i < end; i++)
      for (guint k = rows->start[members[i].node]; k < rows->start[members[i].node + 1]; k++) {
        guint node = rows->neighbour[k];

        if (!seen[node])
          members[end++] = (Member){colours[node], root, node, .node = node};
        seen[node] = TRUE;
      }
    label_piece(encoding, members + first, end - first, local, cancellable);
  }
  return members;
}

/* Equal pieces lie side by side, so an orbit is the places of one orbit in each of them. */
static void
gather(CpCanon *canon, const Member *members, guint n_nodes, guint n_vertices)
{
  g_autofree guint *lowest = g_new(guint, n_nodes + 1);
  guint n_ordered = 0;

  for (guint first = 0, end = 0; first < n_nodes; first = end) {
    for (; end < n_nodes && members[end].key == members[first].key; end++)
      lowest[members[end].orbit] = CP_NONE;
    for (guint i = first; i < end; i++)
      lowest[members[i].orbit] = MIN(lowest[members[i].orbit], members[i].node);
    for (guint i = first; i < end; i++)
      if (members[i].node < n_vertices) {
        canon->orbit[members[i].node] = lowest[members[i].orbit];
        canon->order[n_ordered++] = members[i].node;
        canon->hash += members[i].key;
      }
  }
}

CpCanon *
cp_canon_new(const CpGraph *graph, const guint64 *vertex_labels, const guint64 *edge_labels,
             GCancellable *cancellable)
{
  g_autoptr(CpColouring) colouring = cp_colouring_new(graph, vertex_labels, edge_labels);
  Encoding encoding = encode(colouring);
  g_autofree Member *members = label_pieces(&encoding, cancellable);
  CpCanon canon = {g_new0(guint, graph->n_vertices + 1), g_new0(guint, graph->n_vertices + 1)};

  qsort(members, encoding.colours->len, sizeof *members, compare_members);
  if (!g_cancellable_is_cancelled(cancellable))
    gather(&canon, members, encoding.colours->len, graph->n_vertices);
  cp_graph_unref(encoding.links);
  g_array_unref(encoding.colours);
  cp_traces_free_memory();
  return g_memdup2(&canon, sizeof canon);
}

void
cp_canon_free(CpCanon *canon)
{
  g_free(canon->order);
  g_free(canon->orbit);
  g_free(canon);
}
