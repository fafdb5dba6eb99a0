/* Shows its content once some work of a catalogue is done, and until then its progress, or why it
 * ended. It pursues that work while it is in view. */
#pragma once

#include "cp-catalogue.h"

#include <adwaita.h>

#define CP_TYPE_WORK_VIEW (cp_work_view_get_type())
G_DECLARE_FINAL_TYPE(CpWorkView, cp_work_view, CP, WORK_VIEW, GtkBox)

/* The content is the last child, which a template adds. */
void cp_work_view_attach(CpWorkView *self, CpCatalogue *catalogue, CpWork work);
