#include "shell.h"

#include <sys/wait.h>

int
run_script(const char *pattern, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *body = g_strdup_vprintf(format, arguments);
  va_end(arguments);

  g_autofree char *script = g_strconcat("cli() { \"$0\" \"$@\"; }; ulimit -c 0; ", body, NULL);
  g_autofree char *program =
      g_canonicalize_filename("../src/cli/counterpart-cli", g_getenv("G_TEST_BUILDDIR"));
  g_autofree char *said = NULL;
  int status;

  g_test_message("%s", body);
  g_assert_true(g_spawn_sync(scratch_folder(), (char *[]){"/bin/sh", "-c", script, program, NULL},
                             NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, &said, &status,
                             NULL));
  assert_matches(said, pattern);
  g_assert_true(WIFEXITED(status));
  return WEXITSTATUS(status);
}
