/* Damage that gets past the checksum is in io/test-document.c. */
#include "cp-document.h"
#include "shell.h"

#include <stdio.h>

#define VERSION_PLACE strlen("Counterpart document ")

static char *
dup_sample(gsize *size)
{
  g_autofree char *path = sample_path("version-1.counterpart");
  char *content;

  g_assert_true(g_file_get_contents(path, &content, size, NULL));
  return content;
}

static void
assert_refused(const char *content, gsize size, const char *cause)
{
  g_autofree char *path = scratch_write("x.counterpart", content, (gssize)size);
  g_autoptr(GError) error = NULL;

  g_assert_null(cp_document_load(path, &error));
  g_assert_error(error, CP_ERROR, CP_ERROR_FORMAT);
  assert_contains(error->message, "x.counterpart ");
  assert_contains(error->message, cause);
  remove(path); /* or every write would wait for the disk */
}

static void
test_cut_anywhere(void)
{
  gsize size;
  g_autofree char *content = dup_sample(&size);

  while (size-- > 1)
    assert_refused(content, size, "is damaged: it was cut short");
}

static void
test_any_byte_changed(void)
{
  gsize size;
  g_autofree char *content = dup_sample(&size);

  for (gsize i = 0; i < size; i++) {
    content[i] ^= 0x40;
    assert_refused(content, size,
                   i < VERSION_PLACE ? "is not a Counterpart document" : "is damaged");
    content[i] ^= 0x40;
  }
}

static void
test_newer_version(void)
{
  gsize size;
  g_autofree char *content = dup_sample(&size);

  content[VERSION_PLACE] = '9';
  assert_refused(content, size, "was saved by a newer Counterpart");
}

/* What cannot be read may hold verdicts and notes. */
static void
test_not_overwritten(void)
{
  gsize size;
  g_autofree char *content = dup_sample(&size);

  g_free(scratch_write("cut.counterpart", content, (gssize)size / 2));
  content[VERSION_PLACE] = '9';
  g_free(scratch_write("newer.counterpart", content, (gssize)size));
  g_free(scratch_write("g.dot", "graph { a -- b }", -1));
  run_script("^$", "cat *.counterpart > before");
  g_assert_cmpint(run_script("is damaged", "cli match g.dot g.dot --save cut.counterpart"), ==, 1);
  g_assert_cmpint(run_script("newer Counterpart", "cli match g.dot g.dot --save newer.counterpart"),
                  ==, 1);
  g_assert_cmpint(run_script("^$", "cat *.counterpart | cmp - before"), ==, 0);
}

int
main(int argc, char **argv)
{
  reading_init(&argc, &argv);
  g_test_add_func("/damaged-documents/cut-anywhere", test_cut_anywhere);
  g_test_add_func("/damaged-documents/any-byte-changed", test_any_byte_changed);
  g_test_add_func("/damaged-documents/newer-version", test_newer_version);
  g_test_add_func("/damaged-documents/not-overwritten", test_not_overwritten);
  return g_test_run();
}
