#include "cp-palette.h"

#include <math.h>

#define HEAT_LEVELS 256
#define GREY 0xc0c0c0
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
      .wrong = RGB(0xc01c28),
      .light = RGB(0xf6d32d),
  };
  static const CpPalette on_dark = {
      .ground = RGB(0x1e1e1e),
      .ink = RGB(0xf0f0f0),
      .shared = RGB(0x94949c),
      .own = {RGB(0x62a0ea), RGB(0xffa348)},
      .phase = {RGB(0xdc8add), RGB(0x57e389)},
      .wrong = RGB(0xff7b63),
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

/* Ottosson's Oklab, where equal steps look equal. */
static CpColor
from_oklab(double lightness, double a, double b)
{
  double l = pow(lightness + 0.3963377774 * a + 0.2158037573 * b, 3);
  double m = pow(lightness - 0.1055613458 * a - 0.0638541728 * b, 3);
  double s = pow(lightness - 0.0894841775 * a - 1.2914855480 * b, 3);

  return (CpColor){encode_srgb(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
                   encode_srgb(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
                   encode_srgb(-0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s)};
}

/* x also runs from green to red, for readers without the blue cone; the bulge tints the middle. */
CpColor
cp_color_from_square(double x, double y)
{
  double bulge = 4 * x * (1 - x);

  return from_oklab(0.86 - 0.36 * y, (-0.12 + 0.06 * y) + (0.16 + 0.04 * y) * x + 0.04 * bulge,
                    (-0.06 - 0.13 * y) + (0.22 + 0.07 * y) * x);
}

/* Okabe and Ito's colours, with Tol's wine for their black. */
CpColor
cp_color_from_category(guint index)
{
  static const guint32 colors[CP_N_CATEGORY_COLORS] = {0x56b4e9, 0xe69f00, 0x009e73, 0x882255,
                                                       0xf0e442, 0x0060b0, 0xc84a00};

  return cp_color_from_pixel(index < CP_N_CATEGORY_COLORS ? colors[index] : GREY);
}

CpColor
cp_color_from_amount(double amount)
{
  return cp_color_from_pixel(isnan(amount) ? GREY : cp_heat_pixel(0.25 + 0.7 * amount));
}

CpColor
cp_color_from_confidence(double confidence)
{
  CpColor middle = RGB(0xf2d478);

  if (isnan(confidence))
    return cp_color_from_pixel(GREY);
  return confidence < 0.5 ? cp_color_mix((CpColor)RGB(0xc4300c), middle, 2 * confidence)
                          : cp_color_mix(middle, (CpColor)RGB(0x4a86c8), 2 * confidence - 1);
}

CpColor
cp_color_mix(CpColor from, CpColor to, double share)
{
  float t = (float)share;

  return (CpColor){from.red + t * (to.red - from.red), from.green + t * (to.green - from.green),
                   from.blue + t * (to.blue - from.blue)};
}

CpColor
cp_color_get_contrast(CpColor color)
{
  return 0.3 * color.red + 0.59 * color.green + 0.11 * color.blue > 0.52 ? (CpColor){0, 0, 0}
                                                                         : (CpColor){1, 1, 1};
}

guint32
cp_color_to_pixel(CpColor color)
{
  return 0xff000000U | (guint32)lroundf(255 * color.red) << 16 |
         (guint32)lroundf(255 * color.green) << 8 | (guint32)lroundf(255 * color.blue);
}

CpColor
cp_color_from_pixel(guint32 pixel)
{
  return (CpColor)RGB(pixel & 0xffffff);
}

guint32
cp_heat_pixel(double heat)
{
  static guint32 ramp[HEAT_LEVELS];
  static gsize ready;

  if (g_once_init_enter(&ready)) {
    for (guint i = 0; i < HEAT_LEVELS; i++) {
      double t = i / (HEAT_LEVELS - 1.0);
      double chroma = 0.07 + 0.11 * t * t;
      double hue = 2 * G_PI * (0.80 - 0.51 * t);

      ramp[i] =
          cp_color_to_pixel(from_oklab(0.24 + 0.69 * t, chroma * cos(hue), chroma * sin(hue)));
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
