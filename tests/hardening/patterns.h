#pragma once

#include <glib.h>

/* The pattern is a regular expression, in which a dot matches a newline too. */
static inline void
assert_matches(const char *text, const char *pattern)
{
  if (!text || !g_regex_match_simple(pattern, text, G_REGEX_DOTALL, 0))
    g_assert_cmpstr(text, ==, pattern);
}
