/* Small jobs that between them reach all that uses a device. */
#pragma once

#include "patterns.h"

/* What became of a job. */
typedef struct {
  GString *answer;
  GArray *figures; /* of double; devices differ in their rounding */
  char *device;
  char *note; /* the first, or NULL */
  GError *error;
} Ending;

void ending_clear(Ending *ending);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Ending, ending_clear)

typedef struct Job Job;

struct Job {
  const char *name;
  void (*run)(const Job *job, int device, Ending *ending);
  guint size;
  guint rows;        /* how many of the vertices A keeps; 0 for all */
  gboolean is_brief; /* even in a simulator; these alone reach every kernel */
  gboolean may_fail; /* it works on a back end, below whoever falls back to the CPU */
};

/* Ended by one without a name. */
extern const Job jobs[];

Ending job_run(const Job *job, int device);

/* Adds PATH/NAME for each job. */
void add_job_tests(const char *path, void (*test)(const Job *job));

/* The first allows for another device, and the second for no difference at all. */
void assert_same_answer(const Ending *ending, const Ending *expected);
void assert_same_ending(const Ending *ending, const Ending *expected);
