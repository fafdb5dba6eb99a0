#include "cp-about.h"

#include <adwaita.h>
#include <glib/gi18n.h>

static const struct {
  const char *method;
  const char *authors[6];
} credits[] = {
    {N_("GASM, the First Phase of a Match"), {"Raphaël Candelier"}},
    {N_("The Hungarian Method, and Its Form for GPUs"),
     {"Harold Kuhn", "Ketan Date", "Rakesh Nagi"}},
    {N_("The Auction Algorithm"), {"Dimitri Bertsekas"}},
    {N_("Shortest Augmenting Paths"), {"Roy Jonker", "Ton Volgenant"}},
    {N_("Balancing a Matrix"), {"Richard Sinkhorn"}},
    {N_("Symmetries, Through nauty"), {"Brendan McKay", "Adolfo Piperno"}},
    {N_("Minimum Spanning Trees"), {"Otakar Borůvka"}},
    {N_("Layouts, Through Graphviz"),
     {"John Ellson", "Emden Gansner", "Yifan Hu", "Stephen North"}},
    {N_("The Oklab Colour Space"), {"Björn Ottosson"}},
};

void
cp_about_show(GtkWindow *parent)
{
  AdwAboutWindow *about = g_object_new(
      ADW_TYPE_ABOUT_WINDOW, "transient-for", parent, "destroy-with-parent", TRUE,
      "application-name", _("Counterpart"), "application-icon", CP_APP_ID, "version", CP_VERSION,
      "license-type", GTK_LICENSE_MIT_X11, "translator-credits", _("translator-credits"),
      "comments",
      _("Finds which vertex of one graph is which in another. The first phase is GASM: R. "
        "Candelier, “Graph Matching Based on Similarities in Structure and Attributes”, 2025."),
      NULL);

  for (guint i = 0; i < G_N_ELEMENTS(credits); i++)
    adw_about_window_add_acknowledgement_section(about, _(credits[i].method),
                                                 (const char **)credits[i].authors);
  gtk_window_present(GTK_WINDOW(about));
}
