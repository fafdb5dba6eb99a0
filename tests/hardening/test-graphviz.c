#include "shell.h"

/* The graph is larger than a pipe holds, so a program that dies does so while it is being fed. */
static void
assert_figure_survives(const char *program, const char *mode, const char *cause)
{
  g_autofree char *note = g_strconcat("in rings: ", cause, NULL);

  g_free(scratch_write("bin/sfdp", program, -1));
  g_free(scratch_write("edge.dot", "graph { a -- b }", -1));
  run_script("^$",
             "chmod %s bin/sfdp; rm -f x.png; [ -d in ] || "
             "cli generate regular --vertices 1000 --degree 24 -o in --quiet",
             mode);
  g_assert_cmpint(
      run_script(note, "PATH=$PWD/%s; cli match in/a.graphml edge.dot --method gasm --figure x.png",
                 *program ? "bin" : "nowhere"),
      ==, 0);
  g_assert_cmpint(run_script("^$", "[ -s x.png ]"), ==, 0);
}

static void
test_missing(void)
{
  assert_figure_survives("", "+x", "Graphviz's program .+sfdp.+ was not found. Install");
  assert_figure_survives("#!/bin/sh\n", "-x", "Graphviz could not be started");
}

static void
test_broken(void)
{
  static const char *const programs[] = {
      "#!/bin/sh\nexec <&-; kill -SEGV $$",
      "#!/bin/sh\nwhile read line; do :; done; echo 'graph 1 1 1\nnode 0 1'; kill -KILL $$",
      "#!/bin/sh\nwhile read line; do :; done; printf '\\377stop\\n'",
  };

  for (gsize i = 0; i < G_N_ELEMENTS(programs); i++)
    assert_figure_survives(programs[i], "+x",
                           "Graphviz's program .+ stopped before it had a layout");
}

static void
test_long_complaint(void)
{
  g_autofree char *digits = g_strnfill(3000, '2');
  g_autofree char *text = g_strdup_printf("graph { %se -- a }", digits);

  check_examples(&(Example){"long.dot", text, "!badly delimited number '222"}, 1);
}

int
main(int argc, char **argv)
{
  reading_init(&argc, &argv);
  g_test_add_func("/graphviz/missing", test_missing);
  g_test_add_func("/graphviz/broken", test_broken);
  g_test_add_func("/graphviz/long-complaint", test_long_complaint);
  return g_test_run();
}
