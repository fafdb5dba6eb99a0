/* The inspector's grids for one pair. Each is emptied first. */
#pragma once

#include "cp-session.h"

#include <gtk/gtk.h>

/* What the result, the truth and symmetry have to say. */
void cp_show_remarks(GtkGrid *grid, CpSession *session, const CpPair *pair);

/* Both vertices' attributes side by side. Returns whether there are any. */
gboolean cp_show_attributes(GtkGrid *grid, CpSession *session, const CpPair *pair);
