/* libcounterpart finds which vertex of one graph is which in another.
 *
 *   cc program.c $(pkg-config --cflags --libs counterpart)
 *
 * Vertices and edges are numbered from 0. What a function returns belongs to the caller, who gives
 * it to the type's _free function or holds it in a g_autoptr; only what `get` returns is lent, for
 * as long as its owner lives. Arrays and strings that are passed in are copied.
 *
 * Calls block. Any GCancellable or GError ** may be NULL, and a cancellable may be cancelled from
 * any thread. A solver belongs to one thread at a time; everything else can be shared between
 * threads as long as none changes it. Nothing here prints or exits, except that a programming
 * mistake, such as an index out of range, logs a GLib critical. */
#ifndef COUNTERPART_H
#define COUNTERPART_H

#include <gio/gio.h>

G_BEGIN_DECLS

/* "No vertex", "no edge", "no partner". */
#define COUNTERPART_NONE G_MAXUINT

/* Of the library that is running, such as "0.1.0". */
const char *counterpart_get_version(void);

/* ---- Errors ---- */

/* Messages are translated and ready to show. Cancellation is G_IO_ERROR_CANCELLED. */
#define COUNTERPART_ERROR (counterpart_error_quark())

typedef enum {
  COUNTERPART_ERROR_FILE,      /* a file cannot be read */
  COUNTERPART_ERROR_FORMAT,    /* a file or an array holds no valid graph */
  COUNTERPART_ERROR_AMBIGUOUS, /* a file can be read in several ways, which a reader settles */
  COUNTERPART_ERROR_LIMIT,     /* input beyond a stated limit */
  COUNTERPART_ERROR_OPTIONS,   /* options that do not fit the graphs, or each other */
  COUNTERPART_ERROR_MEMORY,    /* the message says how much would be needed */
  COUNTERPART_ERROR_DEVICE,
} CounterpartError;

GQuark counterpart_error_quark(void);

/* ---- Graphs ---- */

/* Directed or not, with loops but no parallel edges. */
typedef struct CounterpartGraph CounterpartGraph;

typedef enum {
  COUNTERPART_VERTICES,
  COUNTERPART_EDGES,
} CounterpartItems;

/* Edge e leads from ends[2e] to ends[2e + 1]. The name is for messages. Fails if an end is no
 * vertex or an edge is repeated. */
CounterpartGraph *counterpart_graph_new(const char *name, gboolean directed, guint n_vertices,
                                        guint n_edges, const guint *ends, GError **error);
void counterpart_graph_free(CounterpartGraph *graph);

/* One for each vertex, in place of "0", "1", … Fails if two are equal. */
gboolean counterpart_graph_set_ids(CounterpartGraph *graph, const char *const *ids, GError **error);

/* Adds or replaces an attribute, with a value for each vertex or edge. NAN and NULL are missing
 * values. */
void counterpart_graph_set_numbers(CounterpartGraph *graph, CounterpartItems items,
                                   const char *name, const double *values);
void counterpart_graph_set_texts(CounterpartGraph *graph, CounterpartItems items, const char *name,
                                 const char *const *values);

/* As given, or its file's base name, which ends in #N for one graph of several. */
const char *counterpart_graph_get_name(const CounterpartGraph *graph);
guint counterpart_graph_count(const CounterpartGraph *graph, CounterpartItems items);
gboolean counterpart_graph_is_directed(const CounterpartGraph *graph);
const char *counterpart_graph_get_id(const CounterpartGraph *graph, guint vertex);

/* The vertex's name or label in its file, or else its id. */
const char *counterpart_graph_get_label(const CounterpartGraph *graph, guint vertex);
void counterpart_graph_get_ends(const CounterpartGraph *graph, guint edge, guint *source,
                                guint *target);

/* COUNTERPART_NONE if there is none. Finding a vertex takes O(n), and an edge O(log degree). */
guint counterpart_graph_find_vertex(const CounterpartGraph *graph, const char *id);
guint counterpart_graph_find_edge(const CounterpartGraph *graph, guint source, guint target);

/* The name of each attribute in turn, then NULL. */
const char *counterpart_graph_get_attribute(const CounterpartGraph *graph, CounterpartItems items,
                                            guint index);

/* An attribute's values, or NULL unless it exists and is of that type. */
const double *counterpart_graph_get_numbers(const CounterpartGraph *graph, CounterpartItems items,
                                            const char *name);
const char *const *counterpart_graph_get_texts(const CounterpartGraph *graph,
                                               CounterpartItems items, const char *name);

/* Each sentence in turn on what reading its file merged, skipped or assumed, then NULL. */
const char *counterpart_graph_get_note(const CounterpartGraph *graph, guint index);

/* ---- Reading files ---- */

/* How to read a file. A new one works everything out from the file itself. */
typedef struct CounterpartReader CounterpartReader;

typedef enum {
  COUNTERPART_DIRECTION_AS_STATED, /* undirected where the file does not say */
  COUNTERPART_DIRECTION_DIRECTED,
  COUNTERPART_DIRECTION_UNDIRECTED,
} CounterpartDirection;

typedef enum {
  COUNTERPART_LAYOUT_AUTO,
  COUNTERPART_LAYOUT_EDGE_LIST,      /* each row is an edge */
  COUNTERPART_LAYOUT_MATRIX,         /* each cell is an edge's weight */
  COUNTERPART_LAYOUT_ADJACENCY_LIST, /* each row is a vertex and its neighbours */
} CounterpartLayout;

typedef enum {
  COUNTERPART_HEADER_AUTO,
  COUNTERPART_HEADER_PRESENT,
  COUNTERPART_HEADER_ABSENT,
} CounterpartHeader;

/* Reads GraphML, GEXF, GML, Pajek, DOT, JSON, SIF, Matrix Market, graph6, MOL, SDF or a table. The
 * reader may be NULL. */
CounterpartGraph *counterpart_graph_read(const char *path, const CounterpartReader *reader,
                                         GCancellable *cancellable, GError **error);

CounterpartReader *counterpart_reader_new(void);
void counterpart_reader_free(CounterpartReader *reader);

/* In the setters below, NULL and 0 leave the matter to the file. */
void counterpart_reader_set_direction(CounterpartReader *reader, CounterpartDirection direction);

/* "graphml", "gexf", "gml", "dot", "json", "pajek", "mtx", "mol", "graph6", "sif" or "table". */
void counterpart_reader_set_format(CounterpartReader *reader, const char *format);

/* Of files that are not UTF-8: any name that iconv knows. */
void counterpart_reader_set_encoding(CounterpartReader *reader, const char *encoding);

/* Which graph of a file that holds several, from 1. */
void counterpart_reader_set_record(CounterpartReader *reader, guint record);

/* The separator ' ' stands for any run of blanks. The decimal mark is '.' or ','. */
void counterpart_reader_set_table(CounterpartReader *reader, CounterpartLayout layout,
                                  CounterpartHeader header, char separator, char decimal_mark);

/* A column is given by its name, or by its number from 1, such as "2". */
void counterpart_reader_set_columns(CounterpartReader *reader, const char *source,
                                    const char *target, const char *weight);

/* A second file, with a row of attributes for each vertex. */
void counterpart_reader_set_vertex_table(CounterpartReader *reader, const char *path,
                                         const char *id_column);

/* ---- Options ---- */

/* Everything that decides a match besides the graphs. The same graphs and options give the same
 * answer. Wherever options are asked for, NULL stands for new ones. */
typedef struct CounterpartOptions CounterpartOptions;

typedef enum {
  COUNTERPART_METHOD_REFINED, /* GASM, then refinement; the default */
  COUNTERPART_METHOD_GASM,
} CounterpartMethod;

/* A device is one of these, or the N that `counterpart-cli devices` lists as opencl:N. */
enum {
  COUNTERPART_DEVICE_AUTO = -1, /* a GPU for jobs that are worth starting it; the default */
  COUNTERPART_DEVICE_CPU = -2,
  COUNTERPART_DEVICE_OPENCL = -3, /* the best OpenCL device */
};

typedef enum {
  COUNTERPART_KIND_AUTO, /* measurable for numbers, categorical for texts */
  COUNTERPART_KIND_MEASURABLE,
  COUNTERPART_KIND_CATEGORICAL,
} CounterpartKind;

typedef enum {
  COUNTERPART_CONVERGENCE_ADAPTIVE, /* the default */
  COUNTERPART_CONVERGENCE_DIAMETER,
} CounterpartConvergence;

CounterpartOptions *counterpart_options_new(void);
void counterpart_options_free(CounterpartOptions *options);

void counterpart_options_set_method(CounterpartOptions *options, CounterpartMethod method);
void counterpart_options_set_device(CounterpartOptions *options, int device);

/* What to pair; vertices by default. */
void counterpart_options_set_items(CounterpartOptions *options, CounterpartItems items);

/* What to match on; both by default. */
void counterpart_options_set_evidence(CounterpartOptions *options, gboolean structure,
                                      gboolean attributes);

/* Matches on an attribute that both graphs have. Rho is the uncertainty of its values: NAN
 * estimates it, and 0 on vertices means "must be equal". Until one is added, these are used where
 * both graphs have them: "weight" and "bond" on edges, and "element" (must be equal) on vertices.
 */
void counterpart_options_add_attribute(CounterpartOptions *options, CounterpartItems items,
                                       const char *name, CounterpartKind kind, double rho);

/* Similarities computed elsewhere, row after row, with a row for each item of A and a column for
 * each of B: none negative, and NAN where unknown. Fails only for want of memory. */
gboolean counterpart_options_set_similarities(CounterpartOptions *options, CounterpartItems items,
                                              guint rows, guint columns, const double *values,
                                              GError **error);

/* Hard rules on vertex a of A and vertex b of B. Matching fails if they contradict each other.
 * Pinning a vertex to COUNTERPART_NONE leaves it without a partner. */
void counterpart_options_pin(CounterpartOptions *options, guint a, guint b);
void counterpart_options_forbid(CounterpartOptions *options, guint a, guint b);

/* When GASM stops: by the rule, after patience iterations without progress (2 by default), and
 * after at most max_iterations (0, the default, is no limit). */
void counterpart_options_set_convergence(CounterpartOptions *options, CounterpartConvergence rule,
                                         guint patience, guint max_iterations);

/* Exactly this many iterations of GASM, the first being the start; 0 follows the rule above. */
void counterpart_options_set_iterations(CounterpartOptions *options, guint iterations);

/* The noise that breaks ties, 1e-10 by default, and the seed of all that is random, 1. */
void counterpart_options_set_noise(CounterpartOptions *options, double noise);
void counterpart_options_set_seed(CounterpartOptions *options, guint64 seed);

/* Whether GASM may iterate on the complements of dense graphs, as it does by default. */
void counterpart_options_set_complement(CounterpartOptions *options, gboolean allowed);

/* Whether the result holds the whole final matrix, which by default it does not. */
void counterpart_options_set_keep_scores(CounterpartOptions *options, gboolean keep);

/* ---- Matching ---- */

/* Keeps devices open and kernels built from one call to the next. */
typedef struct CounterpartSolver CounterpartSolver;

/* The state of a match after one iteration. */
typedef struct CounterpartSnapshot CounterpartSnapshot;

/* A finished match. It outlives its solver, graphs and options. */
typedef struct CounterpartResult CounterpartResult;

typedef enum {
  COUNTERPART_PHASE_GASM,
  COUNTERPART_PHASE_REFINEMENT,
} CounterpartPhase;

/* Called on the thread that matches, which waits for it. The snapshot is lent for the call. If a
 * device fails, the match starts again on the CPU, and so do the iterations. */
typedef void (*CounterpartWatcher)(const CounterpartSnapshot *snapshot, gpointer data);

CounterpartSolver *counterpart_solver_new(void);
void counterpart_solver_free(CounterpartSolver *solver);

/* Both graphs must be directed, or neither. The watcher may be NULL, which is quicker. */
CounterpartResult *counterpart_match(CounterpartSolver *solver, const CounterpartGraph *a,
                                     const CounterpartGraph *b, const CounterpartOptions *options,
                                     CounterpartWatcher watcher, gpointer data,
                                     GCancellable *cancellable, GError **error);

CounterpartPhase counterpart_snapshot_get_phase(const CounterpartSnapshot *snapshot);

/* Within the phase, from 1. */
guint counterpart_snapshot_get_iteration(const CounterpartSnapshot *snapshot);

/* From 0 to 1. In GASM, the share of vertices told apart; in refinement, the mean best score. */
double counterpart_snapshot_get_resolved(const CounterpartSnapshot *snapshot);

/* For each vertex of A, its best vertex of B so far, or COUNTERPART_NONE. Two may name the same. */
const guint *counterpart_snapshot_get_best(const CounterpartSnapshot *snapshot);

/* ---- Results ---- */

void counterpart_result_free(CounterpartResult *result);

/* Below, a and b are items of A and B: vertices, unless the options asked for edges. */

/* COUNTERPART_NONE for an item without a partner. */
guint counterpart_result_get_partner_of_a(const CounterpartResult *result, guint a);
guint counterpart_result_get_partner_of_b(const CounterpartResult *result, guint b);

/* The chance that a's pair is right; 0 if it has none. */
double counterpart_result_get_confidence(const CounterpartResult *result, guint a);

/* A cell of the final matrix, whose largest is 1. Unless the options kept the scores, it is NAN for
 * all but partners. */
double counterpart_result_get_score(const CounterpartResult *result, guint a, guint b);

/* A vertex's other possible partners in turn, the likeliest first and at most five, then
 * COUNTERPART_NONE. The probability may be NULL. */
guint counterpart_result_get_alternative(const CounterpartResult *result, guint vertex_of_a,
                                         guint index, double *probability);

guint counterpart_result_get_edges_conserved(const CounterpartResult *result);

/* 1 − ‖AM − MB‖² / (‖A‖² + ‖B‖²), of the adjacency matrices and the matching M. */
double counterpart_result_get_structural_quality(const CounterpartResult *result);

/* The pairs conserve every vertex, edge and attribute used. */
gboolean counterpart_result_is_isomorphism(const CounterpartResult *result);

/* The pairs are no better than unrelated graphs would give. */
gboolean counterpart_result_is_unrelated(const CounterpartResult *result);

/* The name of the device that did the work. */
const char *counterpart_result_get_device(const CounterpartResult *result);

/* Each sentence for the user in turn, such as why the CPU took over, then NULL. */
const char *counterpart_result_get_note(const CounterpartResult *result, guint index);

/* ---- Many graphs ---- */

/* A list of graphs, numbered from 0 in the order in which they were added. */
typedef struct CounterpartCollection CounterpartCollection;

/* The graphs of a collection, by their likeness to one more. */
typedef struct CounterpartRanking CounterpartRanking;

/* Each graph's likeness to every other, and their single-linkage tree. */
typedef struct CounterpartClustering CounterpartClustering;

/* Called on the thread that compares, with the number of pairs matched so far. */
typedef void (*CounterpartProgress)(gsize done, gsize total, gpointer data);

CounterpartCollection *counterpart_collection_new(void);
void counterpart_collection_free(CounterpartCollection *collection);

/* Takes the graph over. */
void counterpart_collection_take(CounterpartCollection *collection, CounterpartGraph *graph);

/* Adds every graph of a file or a folder. What cannot be read becomes a note, so this fails only if
 * it is cancelled or memory runs out. The reader may be NULL. */
gboolean counterpart_collection_read(CounterpartCollection *collection, const char *path,
                                     const CounterpartReader *reader, GCancellable *cancellable,
                                     GError **error);

guint counterpart_collection_count(const CounterpartCollection *collection);
const CounterpartGraph *counterpart_collection_get_graph(const CounterpartCollection *collection,
                                                         guint graph);

/* Each sentence in turn on what could not be read, then NULL. */
const char *counterpart_collection_get_note(const CounterpartCollection *collection, guint index);

/* These two match many pairs at once. Similarity is the share of vertices and edges that a pair's
 * matching has in common, from 0 to 1 for equal graphs. The options must pair vertices, and hold no
 * pins, forbidden pairs or outside similarities. A graph that they do not fit is left out as a
 * misfit. Progress may be NULL. A clustering takes at most 10,000 graphs. */
CounterpartRanking *counterpart_search(CounterpartSolver *solver, const CounterpartGraph *query,
                                       const CounterpartCollection *collection,
                                       const CounterpartOptions *options,
                                       CounterpartProgress progress, gpointer data,
                                       GCancellable *cancellable, GError **error);
CounterpartClustering *counterpart_cluster(CounterpartSolver *solver,
                                           const CounterpartCollection *collection,
                                           const CounterpartOptions *options,
                                           CounterpartProgress progress, gpointer data,
                                           GCancellable *cancellable, GError **error);
void counterpart_ranking_free(CounterpartRanking *ranking);
void counterpart_clustering_free(CounterpartClustering *clustering);

/* Each graph in turn, the most similar first, then COUNTERPART_NONE. The last two may be NULL. */
guint counterpart_ranking_get_hit(const CounterpartRanking *ranking, guint index,
                                  double *similarity, guint *edges_conserved);

/* Why a graph was left out, or NULL if it was not. */
const char *counterpart_ranking_get_misfit(const CounterpartRanking *ranking, guint graph);
const char *counterpart_clustering_get_misfit(const CounterpartClustering *clustering, guint graph);

/* Each sentence for the user in turn, such as which attributes some graphs lack, then NULL. */
const char *counterpart_ranking_get_note(const CounterpartRanking *ranking, guint index);
const char *counterpart_clustering_get_note(const CounterpartClustering *clustering, guint index);

/* NAN if the two could not be matched. */
double counterpart_clustering_get_similarity(const CounterpartClustering *clustering, guint graph,
                                             guint other);

/* These cut the tree, and return the number of groups. They set groups[graph] to its group, counted
 * from 0, or to COUNTERPART_NONE for a misfit. The first cuts into as near n_groups as ties allow,
 * or with 0 at the tree's widest gap; the second joins all graphs at least so similar. */
guint counterpart_clustering_cut(const CounterpartClustering *clustering, guint n_groups,
                                 guint *groups);
guint counterpart_clustering_cut_at_similarity(const CounterpartClustering *clustering,
                                               double similarity, guint *groups);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(CounterpartGraph, counterpart_graph_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CounterpartReader, counterpart_reader_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CounterpartOptions, counterpart_options_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CounterpartSolver, counterpart_solver_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CounterpartResult, counterpart_result_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CounterpartCollection, counterpart_collection_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CounterpartRanking, counterpart_ranking_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CounterpartClustering, counterpart_clustering_free)

G_END_DECLS

#endif
