/* What the readers refuse to go beyond; docs/formats.md lists the same figures. */
#pragma once

#define CP_MAX_FILE_BYTES ((gsize)2 << 30)

/* JSON and DOT become trees, many times the size of their text. */
#define CP_MAX_TREE_BYTES ((gsize)512 << 20)

/* A gzip file may unpack to the larger of these two. */
#define CP_MAX_UNPACK_RATIO 100
#define CP_UNPACK_ALLOWANCE ((gsize)256 << 20)

/* One record of an SDF or graph6 file, which as a whole may be of any size. */
#define CP_MAX_RECORD_BYTES ((gsize)256 << 20)

/* The size of another file of a collection, times the number of its graphs. */
#define CP_MAX_REREAD_BYTES ((gsize)4 << 30)

#define CP_MAX_NESTING 200
#define CP_MAX_ATTRIBUTES 20000
#define CP_MAX_COLUMNS 200000

/* Fuzzers lower these, so that a few bytes cannot ask for seconds of work. */
#ifndef CP_MAX_VERTICES
#define CP_MAX_VERTICES 10000000
#define CP_MAX_EDGES 100000000
#define CP_MAX_ATTRIBUTE_CELLS 500000000 /* attributes × vertices, or × edges */
#endif
