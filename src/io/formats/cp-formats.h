/* One reader for each format. Each takes the builder's source, already decoded. */
#pragma once

#include "cp-builder.h"
#include "cp-matrix.h"

#define CP_NPY_MAGIC "\x93NUMPY"

void cp_read_graphml(CpBuilder *builder);
void cp_read_gexf(CpBuilder *builder);
void cp_read_gml(CpBuilder *builder);
void cp_read_pajek(CpBuilder *builder);
void cp_read_dot(CpBuilder *builder);
void cp_read_json(CpBuilder *builder);
void cp_read_sif(CpBuilder *builder);
void cp_read_matrix_market(CpBuilder *builder);
void cp_read_graph6(CpBuilder *builder);
void cp_read_molfile(CpBuilder *builder);
void cp_read_table(CpBuilder *builder);

/* The graph on a line of a graph6 file, or NULL. Trims the line. */
char *cp_find_graph6(char *line);

/* Loads the file or the record that a path of cp_read_graph() means. */
CpSource *cp_source_new_loaded(const char *path, const CpReadOptions *options,
                               GCancellable *cancellable);

/* The rest take a source that is loaded but not decoded, and leave their failures in it. */
CpGraph *cp_read_source(CpSource *source, CpImport **import);
GArray *cp_read_verdict_source(CpSource *source, const CpGraph *a, const CpGraph *b);
CpMatrix *cp_read_similarity_source(CpSource *source, const CpGraph *a, const CpGraph *b,
                                    gboolean of_edges);

/* Adds attributes to the builder, and to an edge list's the vertices that no edge mentions. */
void cp_read_vertex_table(CpBuilder *builder, CpSource *source);

/* Fills a matrix, whose shape the file must have, with numbers that are not negative. */
void cp_read_npy(CpSource *source, CpMatrix *matrix);
