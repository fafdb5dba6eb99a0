#include "cp-factor.h"

#include "cp-error.h"
#include "cp-features.h"

#include <glib/gi18n-lib.h>
#include <math.h>

static gboolean
parse_number(const char *text, double *number)
{
  char *end;

  *number = g_ascii_strtod(text, &end);
  return end != text && *end == '\0';
}

/* An infinite value measures nothing, so it counts as missing. */
static gboolean
read_numbers(const CpAttribute *attribute, double *values, GError **error)
{
  for (guint i = 0; i < attribute->length; i++) {
    values[i] = attribute->numbers ? attribute->numbers[i] : NAN;
    if (!attribute->numbers && attribute->texts[i] &&
        !parse_number(attribute->texts[i], &values[i])) {
      g_set_error(error, CP_ERROR, CP_ERROR_OPTIONS,
                  _("The attribute “%s” cannot be measurable, because its value “%s” is not a "
                    "number. Use it as a categorical attribute."),
                  attribute->name, attribute->texts[i]);
      return FALSE;
    }
    if (isinf(values[i]))
      values[i] = NAN;
  }
  return TRUE;
}

/* Where one graph holds numbers, the other's “2.0” is the same category as its 2. */
static void
read_categories(const CpAttribute *attribute, gboolean by_value, GHashTable *codes, double *values)
{
  for (guint i = 0; i < attribute->length; i++) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    const char *key = attribute->texts ? attribute->texts[i] : NULL;
    double number = attribute->numbers ? attribute->numbers[i] : NAN;
    gpointer code;

    values[i] = NAN;
    if (cp_attribute_is_missing(attribute, i))
      continue;
    if (!key || (by_value && parse_number(key, &number)))
      key = g_ascii_dtostr(digits, sizeof digits, number == 0 ? 0 : number);
    if (!g_hash_table_lookup_extended(codes, key, NULL, &code)) {
      code = GUINT_TO_POINTER(g_hash_table_size(codes));
      g_hash_table_insert(codes, g_strdup(key), code);
    }
    values[i] = GPOINTER_TO_UINT(code);
  }
}

/* Long doubles keep the squares of any doubles finite. */
static long double
variance(const double *values, guint count)
{
  long double mean = 0;
  long double squares = 0;
  guint present = 0;

  for (guint i = 0; i < count; i++) {
    if (isnan(values[i]))
      continue;

    long double gap = values[i] - mean;
    mean += gap / ++present;
    squares += gap * (values[i] - mean);
  }
  return present > 0 ? squares / present : 0;
}

/* The standard deviation, over all pairs, of the difference or of being equal. */
static double
automatic_rho(const CpFactor *factor)
{
  if (factor->kind == CP_KIND_MEASURABLE)
    return (double)MIN(sqrtl(variance(factor->a, factor->n_a) + variance(factor->b, factor->n_b)),
                       G_MAXDOUBLE);

  CpFactor equality = *factor;
  equality.rho = 0;

  double equal = cp_features_mean(&equality);
  return sqrt(equal * (1 - equal));
}

CpFactor *
cp_factor_new(const CpAttributeUse *use, const CpAttribute *a, const CpAttribute *b, GError **error)
{
  g_autoptr(CpFactor) factor = g_new0(CpFactor, 1);

  if (use->rho < 0 || isinf(use->rho)) {
    g_set_error(error, CP_ERROR, CP_ERROR_OPTIONS,
                _("The ρ of the attribute “%s” must be a finite number, 0 or more"), use->name);
    return NULL;
  }
  factor->name = g_strdup(a->name);
  factor->kind = use->kind;
  if (factor->kind == CP_KIND_AUTO)
    factor->kind = a->numbers && b->numbers ? CP_KIND_MEASURABLE : CP_KIND_CATEGORICAL;
  factor->n_a = a->length;
  factor->n_b = b->length;
  factor->a = g_new(double, a->length + 1);
  factor->b = g_new(double, b->length + 1);

  if (factor->kind == CP_KIND_CATEGORICAL) {
    g_autoptr(GHashTable) codes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    read_categories(a, b->numbers != NULL, codes, factor->a);
    read_categories(b, a->numbers != NULL, codes, factor->b);
    factor->n_categories = g_hash_table_size(codes);
  } else if (!read_numbers(a, factor->a, error) || !read_numbers(b, factor->b, error)) {
    return NULL;
  }
  factor->rho_is_automatic = isnan(use->rho);
  factor->rho = factor->rho_is_automatic ? automatic_rho(factor) : use->rho;
  factor->mean = cp_features_mean(factor);
  return g_steal_pointer(&factor);
}

void
cp_factor_free(CpFactor *factor)
{
  g_free(factor->name);
  g_free(factor->a);
  g_free(factor->b);
  g_free(factor);
}

double
cp_factor_get_mismatch(const CpFactor *factor)
{
  return factor->rho > 0 ? exp(-0.5 / factor->rho / factor->rho) : 0;
}

double
cp_factor_get(const CpFactor *factor, guint item_a, guint item_b)
{
  double difference = factor->a[item_a] - factor->b[item_b];

  if (isnan(difference))
    return factor->mean;
  if (difference == 0)
    return 1;
  if (factor->kind == CP_KIND_CATEGORICAL || factor->rho == 0)
    return cp_factor_get_mismatch(factor);
  difference /= factor->rho;
  return exp(-0.5 * difference * difference);
}
