/* What the tests of reading and writing share. */
#pragma once

#include "cp-error.h"
#include "cp-read.h"

/* Starts the test framework in the environment's locale, with a scratch folder that goes at exit.
 */
void reading_init(int *argc, char ***argv);

char *sample_path(const char *name);
const char *scratch_folder(void);
char *scratch_path(const char *name);

/* Returns the path. A length of −1 stands for all of a string. */
char *scratch_write(const char *name, const char *content, gssize length);
char *slurp(const char *path);

CpGraph *read_sample(const char *name);

/* Such as "a{size=2} b | a-b{weight=1.5}", with > for an arc. */
char *describe_graph(const CpGraph *graph);

/* The graph that a file should give, or with a leading "!" part of the message that refuses it. */
typedef struct {
  const char *name;
  const char *content;
  const char *expected;
  const char *note; /* part of one that is due, or NULL */
  CpReadOptions options;
} Example;

void check_examples(const Example *examples, guint n_examples);
void assert_contains(const char *text, const char *part);
