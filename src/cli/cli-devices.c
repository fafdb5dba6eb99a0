#include "cli.h"
#include "cp-device.h"
#include "cp-json-writer.h"

#include <glib/gi18n.h>

/* As --device takes it. */
static char *
dup_keyword(const CpDevice *device)
{
  return device->index == CP_DEVICE_CPU ? g_strdup("cpu")
                                        : g_strdup_printf("opencl:%d", device->index);
}

static void
add_json(GString *json, const CpDevice *device)
{
  g_autofree char *keyword = dup_keyword(device);

  cp_json_open(json, NULL, '{');
  cp_json_add_text(json, "id", keyword);
  cp_json_add_text(json, "name", device->name);
  cp_json_add_text(json, "platform", device->platform);
  cp_json_add_boolean(json, "gpu", device->is_gpu);
  cp_json_add_boolean(json, "double_precision", device->has_double);
  cp_json_add_number(json, "memory", (double)device->memory);
  cp_json_add_boolean(json, "preferred", device->preferred);
  cp_json_close(json, '}');
}

static void
add_line(GString *text, const CpDevice *device)
{
  g_autofree char *keyword = dup_keyword(device);
  g_autofree char *memory = g_format_size(device->memory);

  cli_append_line(text, "%c %-9s %s (%s, %s, %s, %s)", device->preferred ? '*' : ' ', keyword,
                  device->name, device->is_gpu ? _("GPU") : _("CPU"),
                  device->platform ? device->platform : _("built in"), memory,
                  device->has_double ? _("double precision") : _("single precision"));
}

gboolean
cli_devices(int argc, char **argv, GError **error)
{
  gboolean as_json = FALSE;
  const GOptionEntry entries[] = {CLI_FLAG("json", &as_json, N_("Print one JSON object")), {0}};
  g_autoptr(GOptionContext) context =
      cli_context_new(NULL, _("Lists the devices that a match can run on."), entries);

  if (!cli_parse(context, argc, argv, 0, error))
    return FALSE;

  g_autoptr(GPtrArray) devices = cp_device_list();
  g_autoptr(GString) text = g_string_new(as_json ? "{\"devices\": [" : NULL);

  for (guint i = 0; i < devices->len; i++)
    (as_json ? add_json : add_line)(text, devices->pdata[i]);
  if (as_json)
    g_string_append(text, "]}\n");
  else
    cli_append_line(text, "%s", _("* is what --device auto prefers; small jobs stay on the CPU."));
  return cli_print(text, error);
}
