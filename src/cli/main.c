#include "cli.h"
#include "cp-memory.h"
#include "cp-program.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <stdio.h>

#define PROGRAM "counterpart-cli"

static const struct {
  const char *name;
  const char *operands;
  const char *purpose;
  gboolean (*run)(int argc, char **argv, GError **error);
} commands[] = {
    {"match", "A B", N_("Find which vertex of graph A is which in graph B"), cli_match},
    {"search", N_("QUERY FILE..."), N_("Rank many graphs by their similarity to one"), cli_search},
    {"cluster", N_("FILE..."), N_("Match all pairs of graphs and group them"), cli_cluster},
    {"info", N_("FILE"), N_("Say how a file is read"), cli_info},
    {"generate", N_("FAMILY"), N_("Write a pair of graphs and their truth"), cli_generate},
    {"sweep", N_("FAMILY"), N_("Measure accuracy on generated pairs as damage grows"), cli_sweep},
    {"devices", "", N_("List the devices that a match can run on"), cli_devices},
};

static void
append_usage(GString *text)
{
  int column = (int)g_utf8_strlen(_("QUERY FILE..."), -1);

  g_string_append_printf(text, _("Usage: %s COMMAND [OPTION...]\n\n"), PROGRAM);
  for (guint i = 0; i < G_N_ELEMENTS(commands); i++) {
    const char *operands = *commands[i].operands ? _(commands[i].operands) : "";
    int padding = column - (int)g_utf8_strlen(operands, -1);

    g_string_append_printf(text, "  %-8s %s%*s %s\n", commands[i].name, operands, padding, "",
                           _(commands[i].purpose));
  }
  g_string_append_printf(text, _("\n%s COMMAND --help lists a command's options.\n"), PROGRAM);
}

static CliStatus
report(const GError *error)
{
  g_autoptr(GString) text = g_string_new(NULL);
  gboolean is_usage = error->domain == G_OPTION_ERROR;

  cli_append_line(text, "%s: %s", PROGRAM, error->message);
  if (is_usage)
    cli_append_line(text, _("See %s --help."), g_get_prgname());
  fputs(text->str, stderr);
  return is_usage ? CLI_WRONG_USAGE : CLI_FAILED;
}

int
main(int argc, char **argv)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(GString) text = g_string_new(NULL);

  cp_program_set_language();
  signal(SIGXFSZ, SIG_IGN); /* so that a write beyond a quota fails, and its draft is removed */
  cp_memory_limit_threads((double)cp_memory_mappable() / 2);

  if (argc < 2) {
    append_usage(text);
    fputs(text->str, stderr);
    return CLI_WRONG_USAGE;
  }
  if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, argv[1]))
    append_usage(text);
  if (g_str_equal(argv[1], "--version"))
    g_string_append(text, PROGRAM " " CP_VERSION "\n");
  if (text->len > 0)
    return cli_print(text, &error) ? CLI_DONE : (int)report(error);

  for (guint i = 0; i < G_N_ELEMENTS(commands); i++)
    if (g_str_equal(argv[1], commands[i].name)) {
      g_autofree char *name = g_strconcat(PROGRAM " ", argv[1], NULL);

      g_set_prgname(name);
      return commands[i].run(argc - 1, argv + 1, &error) ? CLI_DONE : (int)report(error);
    }
  g_set_prgname(PROGRAM);
  cli_refuse_usage(&error, _("There is no command “%s”"), argv[1]);
  return report(error);
}
