/* What the public types hold. */
#pragma once

#include "counterpart.h"
#include "cp-read.h"
#include "cp-solver.h"

/* Public enumerations are cast to those of the layers. */
#define ASSERT_SAME(public, inner) G_STATIC_ASSERT((gint64)(public) == (gint64)(inner))

struct CounterpartGraph {
  CpGraph *inner;
  CpImport *import; /* NULL unless it was read from a file */
};

struct CounterpartReader {
  CpReadOptions options;
  GStringChunk *strings; /* those that the options borrow */
};

struct CounterpartCollection {
  GPtrArray *graphs; /* of CounterpartGraph */
  GPtrArray *inner;  /* their CpGraph, borrowed */
  GPtrArray *notes;
};

struct CounterpartSolver {
  CpSolver *inner;
  CpOptions *defaults;
};

struct CounterpartOptions {
  CpOptions *inner;
};

static inline const CpOptions *
options_or_defaults(const CounterpartOptions *options, const CounterpartSolver *solver)
{
  return options ? options->inner : solver->defaults;
}

static inline gpointer
item_or_null(const GPtrArray *array, guint index)
{
  return index < array->len ? array->pdata[index] : NULL;
}
