#include "cp-style.h"

#include "cp-canvas.h"
#include "cp-signal.h"

const CpPalette *
cp_style_get_palette(void)
{
  return cp_palette_get(adw_style_manager_get_dark(adw_style_manager_get_default()));
}

void
cp_style_set_presenting(GtkWidget *window, gboolean presenting)
{
  if (presenting)
    gtk_widget_add_css_class(window, "presenting");
  else
    gtk_widget_remove_css_class(window, "presenting");
}

CpFont
cp_style_get_font(GtkWidget *widget, double scale)
{
  const PangoFontDescription *font =
      pango_context_get_font_description(gtk_widget_get_pango_context(widget));
  double size = (double)pango_font_description_get_size(font) / PANGO_SCALE;

  if (!pango_font_description_get_size_is_absolute(font))
    size *= 96.0 / 72;
  return (CpFont){g_intern_string(pango_font_description_get_family(font)), size * scale};
}

void
cp_style_follow(GtkWidget *widget, void (*restyle)(GtkWidget *widget))
{
  cp_signal_follow(adw_style_manager_get_default(), "notify::dark", restyle, widget);
  cp_signal_follow(widget, "notify::scale-factor", restyle, widget);
  cp_signal_follow(widget, "map", restyle, widget);
  if (CP_IS_CANVAS(widget))
    cp_signal_follow(widget, "font-changed", restyle, widget);
}
