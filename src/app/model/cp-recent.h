/* The documents, pairs of graphs and folders that were opened lately. One whose files are missing
 * is left out, but not forgotten, since its drive may come back.
 *
 * Signals: "changed". */
#pragma once

#include <gio/gio.h>

typedef struct {
  GStrv paths; /* one, or two for a pair */
  char *title;
  char *place; /* the folder that holds the first, for display */
  gboolean is_folder;
} CpRecentEntry;

#define CP_TYPE_RECENT (cp_recent_get_type())
G_DECLARE_FINAL_TYPE(CpRecent, cp_recent, CP, RECENT, GObject)

CpRecent *cp_recent_new(GSettings *settings);

/* To every list. Returns FALSE if the settings could not be written. */
gboolean cp_recent_add(const char *const *paths);
void cp_recent_clear(CpRecent *self);

/* Looks for the files again, off the main thread. */
void cp_recent_refresh(CpRecent *self);

/* Of CpRecentEntry, the newest first. */
const GPtrArray *cp_recent_get_entries(CpRecent *self);
