/* Small jobs that between them reach all that uses a device. */
#pragma once

#include "ending.h"
#include "patterns.h"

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
