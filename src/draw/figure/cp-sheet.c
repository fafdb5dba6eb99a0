#include "cp-sheet.h"

#include "cp-error.h"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <glib/gi18n-lib.h>

#define PNG_SCALE 2

static gboolean
ends_in(const char *path, const char *extension)
{
  const char *dot = strrchr(path, '.');

  return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

gboolean
cp_sheet_check_path(const char *path, GError **error)
{
  if (ends_in(path, ".png") || ends_in(path, ".svg") || ends_in(path, ".pdf"))
    return TRUE;

  g_autofree char *name = g_filename_display_basename(path);
  g_set_error(error, CP_ERROR, CP_ERROR_OPTIONS,
              _("%s: A figure's name must end in .png, .svg or .pdf"), name);
  return FALSE;
}

static cairo_status_t
append(void *content, const unsigned char *bytes, unsigned int length)
{
  g_string_append_len(content, (const char *)bytes, length);
  return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *
create_surface(const char *path, GString *content, double width, double height)
{
  if (ends_in(path, ".svg"))
    return cairo_svg_surface_create_for_stream(append, content, width, height);
  if (ends_in(path, ".pdf")) {
    cairo_surface_t *pdf = cairo_pdf_surface_create_for_stream(append, content, width, height);

    /* What pdfLaTeX and journals take; cairo's own choice rises with its version. */
    cairo_pdf_surface_restrict_to_version(pdf, CAIRO_PDF_VERSION_1_4);
    return pdf;
  }

  cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)(PNG_SCALE * width),
                                                      (int)(PNG_SCALE * height));
  cairo_surface_set_device_scale(image, PNG_SCALE, PNG_SCALE);
  return image;
}

GString *
cp_sheet_render(const char *path, double width, double height, CpSheetPaintFunc paint,
                gconstpointer data, GError **error)
{
  if (!cp_sheet_check_path(path, error))
    return NULL;

  g_autoptr(GString) content = g_string_new(NULL);
  cairo_surface_t *surface = create_surface(path, content, width, height);
  cairo_t *cr = cairo_create(surface);

  paint(data, cr, width, height);
  cairo_status_t status = cairo_status(cr);
  cairo_destroy(cr);
  if (!status && ends_in(path, ".png"))
    status = cairo_surface_write_to_png_stream(surface, append, content);
  cairo_surface_finish(surface);
  status = status ? status : cairo_surface_status(surface);
  cairo_surface_destroy(surface);
  if (status)
    g_set_error(error, CP_ERROR, CP_ERROR_MEMORY, _("Cannot draw the figure: %s"),
                cairo_status_to_string(status));
  return status ? NULL : g_steal_pointer(&content);
}
