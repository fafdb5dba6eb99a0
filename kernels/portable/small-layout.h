/* A batch of small graphs, and of pairs of them, as both back ends hold it. */

#define SMALL_VERTICES 64
#define SMALL_EDGES 255
#define UNPAIRED 255

/* A graph's compressed rows are followed, if it is directed, by those of its transpose. Its starts
 * count from its own first link, so it can move from batch to batch as it is. */
typedef struct {
  ulong first_start;
  ulong first_link;
  uchar n_vertices;
  uchar n_edges;
  uchar n_ways; /* 2 if directed */
  uchar diameter;
  uint unused;
} SmallGraph;

typedef struct {
  uchar neighbour;
  uchar edge;
} SmallLink;

typedef struct {
  GLOBAL const SmallGraph *graphs;
  GLOBAL const ushort *starts;
  GLOBAL const SmallLink *links;
} SmallGraphs;

/* One graph of a batch. */
typedef struct {
  uint n;
  uint n_edges;
  uint n_ways;
  GLOBAL const ushort *starts;
  GLOBAL const SmallLink *links;
} SmallSide;

INLINE void
find_side(SmallSide *side, SmallGraphs batch, uint index)
{
  GLOBAL const SmallGraph *graph = batch.graphs + index;

  side->n = graph->n_vertices;
  side->n_edges = graph->n_edges;
  side->n_ways = graph->n_ways;
  side->starts = batch.starts + graph->first_start;
  side->links = batch.links + graph->first_link;
}

/* The edges that leave a vertex, or by way 1, that reach it. */
#define FOR_EACH_LINK(link, side, way, vertex)                                                     \
  for (GLOBAL const SmallLink *                                                                    \
           link = (side).links + (side).starts[(way) * (side).n + (vertex)],                       \
          *link##_end = (side).links + (side).starts[(way) * (side).n + (vertex) + 1];             \
       link < link##_end; link++)

INLINE uint
count_links(SmallSide side, uint way, uint vertex)
{
  return side.starts[way * side.n + vertex + 1] - side.starts[way * side.n + vertex];
}

/* A pair has two tables, one of doubles for GASM and one of shorts for the search. Each has a cell
 * for every pair of vertices, row by row, and then one for every pair of edges, or a single one if
 * all edges are alike. */
typedef struct {
  ulong first_cell;    /* in both tables */
  ulong first_scratch; /* in doubles */
  uint a;
  uint b;
  uint edges_differ;

  /* For the search, in its units. */
  int edge_costs[2];
  int whole_bonus;
  uint effort; /* the number of moves without gain after which it ends; 0 for no search */
  uint unused;
} SmallTask;

#define FORBIDDEN_FACTOR (-1.0)
#define FORBIDDEN_AFFINITY (-32768)
#define UNITS_PER_NAT 32

/* A task's scratch holds this many matrices of doubles. GASM leaves its scores in the first. */
#define SCRATCH_MATRICES 3

typedef struct {
  uchar of_a[SMALL_VERTICES];
} SmallMatching;

typedef struct {
  StopRule stop;
  uint noise_keys[2];
} SmallSettings;
