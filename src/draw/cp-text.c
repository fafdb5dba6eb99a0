#include "cp-text.h"

/* More than any label shows, and little enough to shape at once. */
#define MAX_CHARACTERS 120

PangoLayout *
cp_text_new(cairo_t *cr, const CpFont *font, PangoWeight weight, double max_width)
{
  PangoLayout *layout = pango_cairo_create_layout(cr);
  g_autoptr(PangoFontDescription) description = pango_font_description_new();

  pango_font_description_set_family(description, font->family);
  pango_font_description_set_absolute_size(description, font->size * PANGO_SCALE);
  pango_font_description_set_weight(description, weight);
  pango_layout_set_font_description(layout, description);
  pango_layout_set_single_paragraph_mode(layout, TRUE);
  pango_layout_set_auto_dir(layout, FALSE);
  pango_layout_set_width(layout, (int)(max_width * PANGO_SCALE));
  pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
  return layout;
}

CpPoint
cp_text_set(PangoLayout *layout, const char *text)
{
  const char *end = text;
  int width;
  int height;

  for (guint i = 0; i < MAX_CHARACTERS && *end; i++)
    end = g_utf8_next_char(end);
  pango_layout_set_text(layout, text, (int)(end - text));
  pango_layout_get_pixel_size(layout, &width, &height);
  return (CpPoint){width, height};
}

void
cp_text_show(cairo_t *cr, PangoLayout *layout, const char *text, CpPoint at, double align_x,
             double align_y)
{
  CpPoint size = cp_text_set(layout, text);

  cairo_move_to(cr, at.x - align_x * size.x, at.y - align_y * size.y);
  pango_cairo_show_layout(cr, layout);
  cairo_new_path(cr);
}
