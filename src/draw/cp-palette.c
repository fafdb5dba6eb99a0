#include "cp-palette.h"

#include <math.h>

#define HEAT_LEVELS 256
#define RGB(hex)                                                                                   \
  {                                                                                                \
    ((hex) >> 16) / 255.0F, (((hex) >> 8) & 255) / 255.0F, ((hex)&255) / 255.0F                    \
  }

const CpPalette *
cp_palette_get(gboolean dark)
{
  static const CpPalette on_light = {
      .ground = RGB(0xffffff),
      .ink = RGB(0x2e2e32),
      .shared = RGB(0x85858d),
      .own = {RGB(0x1c71d8), RGB(0xe66100)},
      .phase = {RGB(0x9141ac), RGB(0x1b8553)},
      .light = RGB(0xf6d32d),
  };
  static const CpPalette on_dark = {
      .ground = RGB(0x1e1e1e),
      .ink = RGB(0xf0f0f0),
      .shared = RGB(0x94949c),
      .own = {RGB(0x62a0ea), RGB(0xffa348)},
      .phase = {RGB(0xdc8add), RGB(0x57e389)},
      .light = RGB(0xf8e45c),
  };

  return dark ? &on_dark : &on_light;
}

static float
encode_srgb(double linear)
{
  linear = CLAMP(linear, 0, 1);
  return linear < 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

/* Ottosson's Oklab in polar form, where equal steps look equal. */
static CpColor
from_oklch(double lightness, double chroma, double hue)
{
  double a = chroma * cos(2 * G_PI * hue);
  double b = chroma * sin(2 * G_PI * hue);
  double l = pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
  double m = pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
  double s = pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);

  return (CpColor){encode_srgb(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
                   encode_srgb(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
                   encode_srgb(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s)};
}

CpColor
cp_color_from_wheel(double hue, double lightness)
{
  return from_oklch(0.66 + 0.18 * lightness, 0.16 - 0.03 * lightness, hue);
}

guint32
cp_heat_pixel(double heat)
{
  static guint32 ramp[HEAT_LEVELS];
  static gsize ready;

  if (g_once_init_enter(&ready)) {
    for (guint i = 0; i < HEAT_LEVELS; i++) {
      double t = i / (HEAT_LEVELS - 1.0);
      CpColor color = from_oklch(0.24 + 0.69 * t, 0.07 + 0.11 * t * t, 0.80 - 0.51 * t);

      ramp[i] = 0xff000000U | (guint32)lround(255.0 * color.red) << 16 |
                (guint32)lround(255.0 * color.green) << 8 | (guint32)lround(255.0 * color.blue);
    }
    g_once_init_leave(&ready, 1);
  }
  return ramp[heat > 0 ? (int)(MIN(heat, 1) * (HEAT_LEVELS - 1)) : 0];
}

void
cp_set_color(cairo_t *cr, CpColor color, double alpha)
{
  cairo_set_source_rgba(cr, color.red, color.green, color.blue, alpha);
}
