#include "cp-column.h"

#include "cp-number.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* What a pass over a column found. */
typedef struct {
  CpMarkVote vote;
  guint n_numbers;
  guint n_words;
  guint n_missing;
  gboolean has_code;
  gboolean has_non_boolean;
  CpValue first_word;
  CpValue first_comma;
  CpValue first_unclear;
} Survey;

CpColumn *
cp_column_new(const char *name, CpColumnType type)
{
  CpColumn column = {
      .name = g_strdup(name),
      .type = type,
      .values = g_array_new(FALSE, FALSE, sizeof(CpValue)),
  };

  return g_memdup2(&column, sizeof column);
}

void
cp_column_free(CpColumn *column)
{
  g_array_unref(column->values);
  g_free(column->fallback);
  g_free(column->name);
  g_free(column);
}

void
cp_column_set_fallback(CpColumn *column, const char *text)
{
  g_free(column->fallback);
  column->fallback = g_strstrip(g_strdup(text));
}

const char **
cp_column_list_texts(const CpColumn *column, guint n_items)
{
  const char **texts = g_new0(const char *, n_items + 1);

  for (guint i = 0; column->fallback && i < n_items; i++)
    texts[i] = *column->fallback ? column->fallback : NULL;
  for (guint i = 0; i < column->values->len; i++) {
    CpValue value = g_array_index(column->values, CpValue, i);

    if (*value.text)
      texts[value.item] = value.text;
  }
  return texts;
}

static const char *
to_boolean(const char *text, gboolean declared)
{
  if (g_ascii_strcasecmp(text, "true") == 0 || (declared && g_str_equal(text, "1")))
    return "true";
  if (g_ascii_strcasecmp(text, "false") == 0 || (declared && g_str_equal(text, "0")))
    return "false";
  return NULL;
}

static void
survey_value(Survey *survey, CpValue value, const CpColumn *column)
{
  if (cp_mark_vote_add(&survey->vote, value.text)) {
    survey->n_numbers++;
    survey->has_code |= !column->is_weight && cp_number_is_code(value.text);
    if (!survey->first_comma.text && strchr(value.text, ','))
      survey->first_comma = value;
    if (!survey->first_unclear.text && survey->vote.is_unclear)
      survey->first_unclear = value;
  } else if (cp_number_is_missing(value.text)) {
    survey->n_missing += *value.text != '\0';
    return;
  } else if (survey->n_words++ == 0) {
    survey->first_word = value;
  }
  if (!survey->has_non_boolean)
    survey->has_non_boolean = !to_boolean(value.text, column->type == CP_COLUMN_BOOLEANS);
}

static Survey
survey_column(const CpColumn *column, const CpSource *source)
{
  Survey survey = {.vote.doubts_points = source->has_semicolons};

  if (column->fallback)
    survey_value(&survey, (CpValue){.text = column->fallback}, column);
  for (guint i = 0; i < column->values->len; i++)
    survey_value(&survey, g_array_index(column->values, CpValue, i), column);
  return survey;
}

gboolean
cp_source_fail_on_mark(CpSource *source, guint line, const char *text)
{
  return cp_source_fail(source, CP_ERROR_AMBIGUOUS, line,
                        _("It is unclear whether the mark in “%s” sets off decimals or thousands. "
                          "Choose the decimal mark (--decimal point or --decimal comma)"),
                        text);
}

/* The decimal mark if the column is to hold numbers, else 0. */
static char
choose_mark(const CpColumn *column, const Survey *survey, CpSource *source)
{
  gboolean expected = column->is_weight || column->type == CP_COLUMN_NUMBERS;

  if (!expected && (column->type >= CP_COLUMN_BOOLEANS || survey->n_numbers == 0))
    return 0;
  if (survey->n_words > 0) {
    CpValue word = survey->first_word;

    if (column->is_weight && survey->n_numbers > 0)
      cp_source_fail(source, CP_ERROR_FORMAT, word.line, _("The weight “%s” is not a number"),
                     word.text);
    else if (expected || survey->n_numbers > survey->n_words)
      cp_source_note(source, _("“%s” was read as text, because “%s” is not a number."),
                     column->name, word.text);
    return 0;
  }
  /* Outside tables, 3,4 is a list unless the file says that it is a number. */
  if (survey->has_code ||
      (!expected && column->type == CP_COLUMN_UNTYPED && survey->first_comma.text))
    return 0;

  char mark = cp_mark_vote_decide(&survey->vote, source->options.decimal_mark);
  if (mark == ',')
    cp_source_note(source, _("“%s” was read with a decimal comma."), column->name);
  if (mark)
    return mark;

  if (survey->vote.needs_point && column->is_weight)
    cp_source_fail(source, CP_ERROR_FORMAT, survey->first_comma.line,
                   _("The weights mix decimal points and decimal commas"));
  else if (survey->vote.needs_point)
    cp_source_note(source, _("“%s” was read as text, because it mixes decimal points and commas."),
                   column->name);
  else
    cp_source_fail_on_mark(source, survey->first_unclear.line, survey->first_unclear.text);
  return 0;
}

/* Merged items keep their first value. These two return whether that lost another. */
static gboolean
store_number(double *cell, const char *text, char mark, gboolean add)
{
  double number;

  if (!cp_number_parse(text, mark, &number))
    return FALSE;
  if (isnan(*cell))
    *cell = number;
  else if (add)
    *cell = CLAMP(*cell + number, -G_MAXDOUBLE, G_MAXDOUBLE);
  return !add && *cell != number;
}

static gboolean
store_text(CpAttribute *attribute, guint item, const char *text)
{
  if (!attribute->texts[item])
    cp_attribute_set_text(attribute, item, text);
  return text && !g_str_equal(attribute->texts[item], text);
}

CpAttribute *
cp_column_finish(const CpColumn *column, const CpItemMap *map, CpSource *source)
{
  Survey survey = survey_column(column, source);
  guint n_values = survey.n_numbers + survey.n_words;
  char mark = choose_mark(column, &survey, source);

  if (!cp_source_ok(source) || n_values + survey.n_missing == 0)
    return NULL;
  if (mark && survey.n_missing > 0)
    cp_source_note(source,
                   g_dngettext(GETTEXT_PACKAGE, "In “%s”, %u value such as NA counts as missing.",
                               "In “%s”, %u values such as NA count as missing.", survey.n_missing),
                   column->name, survey.n_missing);
  if (mark && n_values == 0)
    return NULL;

  g_autofree const char **texts = cp_column_list_texts(column, map->n_read);
  gboolean booleans = n_values > 0 && !survey.has_non_boolean;
  gboolean lost = FALSE;
  CpAttribute *attribute = mark ? cp_attribute_new_numbers(column->name, map->n_kept)
                                : cp_attribute_new_texts(column->name, map->n_kept);

  for (guint i = 0; i < map->n_moves; i++) {
    const char *text = texts[map->from ? map->from[i] : i];
    guint item = map->to ? map->to[i] : i;

    if (text && mark)
      lost |= store_number(&attribute->numbers[item], text, mark, column->is_weight);
    else if (text)
      lost |= store_text(attribute, item, booleans ? to_boolean(text, TRUE) : text);
  }
  if (lost)
    cp_source_note(source, _("Where merged edges differ in “%s”, the first value was kept."),
                   column->name);
  return attribute;
}
