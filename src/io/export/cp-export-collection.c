#include "cp-export-collection.h"

#include "cp-csv.h"
#include "cp-export.h"
#include "cp-output.h"
#include "cp-words.h"

#include <math.h>

/* Parts that no link connects meet at the largest distance there is. */
#define ROOT_HEIGHT 1.0

gboolean
cp_export_similarities(const CpClustering *clustering, const char *const *names, const char *path,
                       GCancellable *cancellable, GError **error)
{
  return cp_export_named_matrix(clustering->similarities, names, names, "%.9f", path, cancellable,
                                error);
}

static void
append_merges(const CpLinkage *linkage, const char *const *names, GString *csv)
{
  g_string_append(csv, "left,right,distance,size,file_a,file_b\n");
  for (guint k = 0; k < linkage->n_merges; k++) {
    const CpMerge *merge = &linkage->merges[k];

    g_string_append_printf(csv, "%u,%u", merge->left, merge->right);
    cp_csv_append_next_number(csv, "%.9f", merge->link.weight);
    g_string_append_printf(csv, ",%u,", merge->size);
    cp_csv_append_text(csv, names[merge->link.a]);
    cp_csv_append_text(g_string_append_c(csv, ','), names[merge->link.b]);
    g_string_append_c(csv, '\n');
  }
}

/* A node still to be written, or else the text between two. */
typedef struct {
  guint node;
  double parent_height;
  const char *text;
} Step;

static void
push(GArray *steps, Step step)
{
  g_array_append_val(steps, step);
}

static void
append_subtree(const CpLinkage *linkage, const char *const *names, Step root, GString *newick)
{
  g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(Step));

  for (push(steps, root); steps->len > 0;) {
    Step step = g_array_index(steps, Step, steps->len - 1);
    const CpMerge *merge =
        step.node < linkage->n_items ? NULL : &linkage->merges[step.node - linkage->n_items];
    double height = merge ? merge->link.weight : 0;
    char length[G_ASCII_DTOSTR_BUF_SIZE];

    g_array_set_size(steps, steps->len - 1);
    if (step.text) {
      g_string_append(newick, step.text);
    } else if (merge) {
      g_string_append_c(newick, '(');
      push(steps, (Step){step.node, step.parent_height, ")"});
      push(steps, (Step){merge->right, height});
      push(steps, (Step){0, NAN, ","});
      push(steps, (Step){merge->left, height});
      continue;
    } else {
      g_autoptr(GString) name = g_string_new(names[step.node]);

      g_string_replace(name, "'", "''", 0);
      g_string_append_printf(newick, "'%s'", name->str);
    }
    if (!isnan(step.parent_height))
      g_string_append_printf(
          newick, ":%s",
          g_ascii_formatd(length, sizeof length, "%.9f", step.parent_height - height));
  }
}

static void
append_newick(const CpLinkage *linkage, const char *const *names, GString *newick)
{
  guint n_nodes = linkage->n_items + linkage->n_merges;
  gboolean is_forest = linkage->n_merges + 1 != linkage->n_items;
  g_autofree guint8 *has_parent = g_new0(guint8, n_nodes + 1);

  for (guint k = 0; k < linkage->n_merges; k++)
    has_parent[linkage->merges[k].left] = has_parent[linkage->merges[k].right] = TRUE;
  for (guint node = 0; node < n_nodes; node++) {
    if (has_parent[node])
      continue;
    if (is_forest)
      g_string_append_c(newick, newick->len == 0 ? '(' : ',');
    append_subtree(linkage, names, (Step){node, is_forest ? ROOT_HEIGHT : NAN}, newick);
  }
  g_string_append(newick, is_forest && n_nodes > 0 ? ");\n" : ";\n");
}

gboolean
cp_export_tree(const CpClustering *clustering, const char *const *names, const char *path,
               GError **error)
{
  g_autoptr(GString) content = g_string_new(NULL);

  if (cp_has_extension(path, "nwk newick tree"))
    append_newick(clustering->linkage, names, content);
  else
    append_merges(clustering->linkage, names, content);
  return cp_output_save(path, content, error);
}
