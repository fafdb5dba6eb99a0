#include "cp-style.h"

#include "cp-canvas.h"
#include "cp-signal.h"

const CpPalette *
cp_style_get_palette(void)
{
  return cp_palette_get(adw_style_manager_get_dark(adw_style_manager_get_default()));
}

static guint32
to_hex(CpColor color)
{
  return cp_color_to_pixel(color) & 0xffffff;
}

static void
load_colors(GtkCssProvider *provider)
{
  const CpPalette *palette = cp_style_get_palette();
  g_autofree char *css =
      g_strdup_printf("@define-color side_a_color #%06x; @define-color side_b_color #%06x;"
                      "@define-color gasm_color #%06x; @define-color refinement_color #%06x;",
                      to_hex(palette->own[0]), to_hex(palette->own[1]), to_hex(palette->phase[0]),
                      to_hex(palette->phase[1]));

  gtk_css_provider_load_from_data(provider, css, -1);
}

void
cp_style_define_colors(void)
{
  g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();

  load_colors(provider);
  cp_signal_follow(adw_style_manager_get_default(), "notify::dark", load_colors, provider);
  gtk_style_context_add_provider_for_display(gdk_display_get_default(),
                                             GTK_STYLE_PROVIDER(provider),
                                             GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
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
