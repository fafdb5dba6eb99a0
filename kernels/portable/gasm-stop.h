/* When GASM stops; docs/gasm.md explains the adaptive rule.
 *
 * A vertex's signature is its row or column of X, weighted at random and summed. Two vertices are
 * told apart when their signatures differ by more than the noise can explain. Closer than that they
 * are tied, and the tie is live while the noise can still decide it in spite of rounding. */

/* Relative differences between signatures. */
#define ROUNDING 1e-14
#define LEAST_TOLERANCE 1e-12
#define MOST_TOLERANCE 1e-6
/* Signatures this far below the largest are about to underflow. */
#define FAINTEST 1e-200
/* Isolated vertices keep scores that tell them apart, however large the rest has grown. */
#define LEAST_EXPONENT (-900)

/* A gap g between the signatures of two of n vertices, made by noise η, changes the assignment's
 * total by about n g² / η of a score. Below this share, rounding starts to decide instead. */
#define LEAST_EFFECT 3e-14

/* By this iteration, rounding has begun to swallow the noise between close neighbours. */
#define LOCAL_HORIZON 12U
#define SHORT_EXTENSION 3 /* iterations past the diameter, before that horizon */
/* Cell updates after which ties are left as they are, and only gains of some share of the vertices
 * count. Refinement settles the rest better, so GASM gives way to it much sooner. */
#define BUDGET 2e9
#define BUDGET_BEFORE_REFINEMENT 5e6
#define LARGE_GAIN 0.01

typedef enum {
  GO_ON,
  STOP_CONVERGED,
  STOP_AT_DIAMETER,
  STOP_AT_LIMIT,
  NEED_DIAMETER, /* which is slow to find in a large graph: set it and ask again */
} Ruling;

typedef struct {
  double noise;
  uint patience;
  uint exact_iterations; /* 0 if there is no such number, as is the next */
  uint most_iterations;
  uint by_diameter;
  uint before_refinement;
  uint unused;
} StopRule;

#define UNKNOWN_DIAMETER 0xffffffffU

typedef struct {
  double cells;
  uint diameter; /* the smaller of the two graphs' */
  uint iterations;
  uint most_classes;
  uint idle; /* iterations since more vertices were told apart */
} Course;

typedef struct {
  double smallest;
  double largest;
  uint vertices; /* with any score */
  uint classes;
  uint live_ties; /* between vertices next to each other in their class */
  bool any_live;  /* between a class's extremes */
} Census;

INLINE double
signature_weight(uint vertex)
{
  return 1 + mix32(vertex + 1) * 0x1p-32;
}

/* Adds one graph's signatures, in rising order, to a census that starts with an infinite smallest.
 */
INLINE void
count_classes(Census *census, const double *signatures, uint count, double noise)
{
  double tolerance = MIN(MAX(noise, LEAST_TOLERANCE), MOST_TOLERANCE);
  double live = MAX(sqrt(LEAST_EFFECT * noise / MAX(count, 1U)), ROUNDING);

  for (uint first = 0, end = 1; first < count; first = end++) {
    if (signatures[first] <= 0)
      continue;
    for (; end < count && signatures[end] <= signatures[end - 1] * (1 + tolerance); end++)
      census->live_ties += signatures[end] > signatures[end - 1] * (1 + live);
    census->any_live |= signatures[end - 1] > signatures[first] * (1 + live);
    census->vertices += end - first;
    census->classes++;
    census->smallest = MIN(census->smallest, signatures[first]);
    census->largest = MAX(census->largest, signatures[end - 1]);
  }
}

INLINE bool
is_over_budget(const StopRule *rule, const Course *course)
{
  double updates = course->iterations * course->cells;

  if (rule->before_refinement)
    return updates > BUDGET_BEFORE_REFINEMENT;
  return updates > BUDGET && course->iterations >= LOCAL_HORIZON;
}

INLINE void
count_iteration(const StopRule *rule, Course *course, const Census *census)
{
  course->iterations++;

  double least_gain = is_over_budget(rule, course) ? LARGE_GAIN * census->vertices : 0;
  course->idle = census->classes > course->most_classes + least_gain ? 0 : course->idle + 1;
  course->most_classes = MAX(course->most_classes, census->classes);
}

/* Noise decides between symmetric vertices, and its decisions agree with each other only as far as
 * it has spread. Once most ties have sunk into rounding, going past the diameter does harm. */
INLINE bool
noise_should_spread(const Course *course, const Census *census)
{
  bool most_live = 2 * census->live_ties > census->vertices - census->classes;

  return course->iterations < MIN(course->diameter + SHORT_EXTENSION, LOCAL_HORIZON) ||
         course->iterations < course->diameter + (most_live ? course->diameter / 4 : 0);
}

INLINE Ruling
rule_adaptively(const StopRule *rule, const Course *course, const Census *census)
{
  if (census->vertices == 0 || census->smallest < FAINTEST * census->largest)
    return STOP_CONVERGED;
  if (census->classes == census->vertices)
    return course->iterations > rule->patience ? STOP_CONVERGED : GO_ON;
  if (course->idle < MAX(rule->patience, 1U))
    return GO_ON;
  if (!census->any_live || is_over_budget(rule, course))
    return STOP_CONVERGED;
  if (course->diameter == UNKNOWN_DIAMETER)
    return NEED_DIAMETER;
  return noise_should_spread(course, census) ? GO_ON : STOP_CONVERGED;
}

INLINE Ruling
rule_on_stopping(const StopRule *rule, const Course *course, const Census *census)
{
  Ruling ruling = rule->exact_iterations > 0               ? GO_ON
                  : !rule->by_diameter                     ? rule_adaptively(rule, course, census)
                  : course->diameter == UNKNOWN_DIAMETER   ? NEED_DIAMETER
                  : course->iterations >= course->diameter ? STOP_AT_DIAMETER
                                                           : GO_ON;
  bool at_limit =
      course->iterations == rule->exact_iterations || course->iterations == rule->most_iterations;

  return ruling == GO_ON && at_limit ? STOP_AT_LIMIT : ruling;
}

/* The power of two that brings the largest signature to 1, which rescales X without rounding. */
INLINE int
choose_shift(const Census *census)
{
  return census->largest >= DBL_MIN ? -ilogb(census->largest) : 0;
}

/* X is 2 to some power times the paper's; this is that power after one more shift. */
INLINE int
shift_exponent(int exponent, int shift)
{
  return MIN(MAX(exponent + shift, -(1 << 30)), -LEAST_EXPONENT);
}

INLINE double
scale_of_isolated(int exponent)
{
  return ldexp(1.0, MAX(exponent, LEAST_EXPONENT));
}
