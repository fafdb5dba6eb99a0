/* One reader for each format. Each takes the builder's source, already decoded. */
#pragma once

#include "cp-builder.h"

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

/* Adds attributes, and vertices that no edge mentions, from options.vertex_table. */
void cp_read_vertex_table(CpBuilder *builder);

/* Everything that follows loading: decodes the source, picks the reader and builds the graph. */
CpGraph *cp_read_source(CpSource *source, CpImport **import);
