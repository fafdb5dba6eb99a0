/* Colours as readers without one kind of cone see them. */
#include "cp-palette.h"

#include <math.h>

/* Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB. */
static const double sights[][3][3] = {
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {{0.152286, 1.052583, -0.204868},
     {0.114503, 0.786281, 0.099216},
     {-0.003882, -0.048116, 1.051998}},
    {{0.367322, 0.860646, -0.227968},
     {0.280085, 0.672501, 0.047413},
     {-0.011820, 0.042940, 0.968881}},
    {{1.255528, -0.076749, -0.178779},
     {-0.078411, 0.930809, 0.147602},
     {0.004733, 0.691367, 0.303900}},
};

/* Three times the least difference that can be seen, which is about 0.02 in Oklab. */
#define DISTINCT 0.06

static void
transform(const double matrix[3][3], double vector[3])
{
  double x = vector[0];
  double y = vector[1];
  double z = vector[2];

  for (guint i = 0; i < 3; i++)
    vector[i] = matrix[i][0] * x + matrix[i][1] * y + matrix[i][2] * z;
}

static void
see(CpColor color, guint sight, double oklab[3])
{
  static const double to_cones[3][3] = {{0.4122214708, 0.5363325363, 0.0514459929},
                                        {0.2119034982, 0.6806995451, 0.1073969566},
                                        {0.0883024619, 0.2817188376, 0.6299787005}};
  static const double to_oklab[3][3] = {{0.2104542553, 0.7936177850, -0.0040720468},
                                        {1.9779984951, -2.4285922050, 0.4505937099},
                                        {0.0259040371, 0.7827717662, -0.8086757660}};
  double encoded[] = {color.red, color.green, color.blue};

  for (guint i = 0; i < 3; i++)
    oklab[i] = encoded[i] < 0.04045 ? encoded[i] / 12.92 : pow((encoded[i] + 0.055) / 1.055, 2.4);
  transform(sights[sight], oklab);
  for (guint i = 0; i < 3; i++)
    oklab[i] = CLAMP(oklab[i], 0, 1);
  transform(to_cones, oklab);
  for (guint i = 0; i < 3; i++)
    oklab[i] = cbrt(oklab[i]);
  transform(to_oklab, oklab);
}

static void
assert_distinct(const CpColor *colors, guint n)
{
  for (guint sight = 0; sight < G_N_ELEMENTS(sights); sight++) {
    double least = INFINITY;

    for (guint i = 0; i < n; i++) {
      for (guint j = 0; j < i; j++) {
        double x[3];
        double y[3];

        see(colors[i], sight, x);
        see(colors[j], sight, y);
        least = fmin(least, hypot(x[0] - y[0], hypot(x[1] - y[1], x[2] - y[2])));
      }
    }
    g_test_message("sight %u: %.3f", sight, least);
    g_assert_cmpfloat(least, >, DISTINCT);
  }
}

static void
test_partners(void)
{
  CpColor colors[9];

  for (guint x = 0; x < 3; x++)
    for (guint y = 0; y < 3; y++)
      colors[3 * y + x] = cp_color_from_square(x / 2.0, y / 2.0);
  assert_distinct(colors, G_N_ELEMENTS(colors));
}

static void
test_categories(void)
{
  CpColor colors[CP_N_CATEGORY_COLORS + 1];

  for (guint i = 0; i < G_N_ELEMENTS(colors); i++)
    colors[i] = cp_color_from_category(i);
  assert_distinct(colors, G_N_ELEMENTS(colors));
}

static void
test_ramps(void)
{
  CpColor amounts[5];
  CpColor confidences[5];

  for (guint i = 0; i < G_N_ELEMENTS(amounts); i++) {
    amounts[i] = cp_color_from_amount(i / 4.0);
    confidences[i] = cp_color_from_confidence(i / 4.0);
  }
  assert_distinct(amounts, G_N_ELEMENTS(amounts));
  assert_distinct(confidences, G_N_ELEMENTS(confidences));
}

static void
test_edges(void)
{
  for (int dark = FALSE; dark <= TRUE; dark++) {
    const CpPalette *palette = cp_palette_get(dark);

    assert_distinct((CpColor[]){palette->ground, palette->shared, palette->own[0], palette->own[1]},
                    4);
  }
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/colors/partners", test_partners);
  g_test_add_func("/colors/categories", test_categories);
  g_test_add_func("/colors/ramps", test_ramps);
  g_test_add_func("/colors/edges", test_edges);
  return g_test_run();
}
