/* Lets test_scipy.py call the linkage. For each symmetric matrix on standard input (a size, then
 * the cells, all as doubles), it prints a line of JSON for each back end and each form of the
 * links. */
#include "cluster/cp-groups.h"

#include <math.h>
#include <stdio.h>

static void
print_groups(const CpLinkage *linkage, CpGroups *groups, const char *before)
{
  for (guint u = 0; u < linkage->n_items; u++)
    printf("%s%u", u == 0 ? before : ",", groups->of_item[u]);
  printf("]");
  cp_groups_free(groups);
}

static void
print_linkage(CpLinkage *linkage)
{
  printf("{\"weight\":%.17g,\"merges\":[", linkage->weight);
  for (guint k = 0; k < linkage->n_merges; k++) {
    CpMerge merge = linkage->merges[k];

    printf("%s[%u,%u,%.17g,%u]", k > 0 ? "," : "", merge.left, merge.right, merge.link.weight,
           merge.size);
  }
  print_groups(linkage, cp_groups_cut_at_lifetime(linkage), "],\"lifetime\":[");
  for (guint k = 1; k <= linkage->n_items; k++)
    print_groups(linkage, cp_groups_cut_at_count(linkage, k), k == 1 ? ",\"counts\":[[" : ",[");
  puts("]}");
  cp_linkage_free(linkage);
}

int
main(void)
{
  static const int devices[] = {CP_DEVICE_CPU, CP_DEVICE_BEST_OPENCL};
  g_autoptr(CpSolver) solver = cp_solver_new();

  for (double size; fread(&size, sizeof size, 1, stdin) == 1;) {
    guint n = (guint)size;
    g_autoptr(CpMatrix) matrix = cp_matrix_new(n, n, CP_DOUBLE, NULL);
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(CpLink));

    for (guint a = 0; a < n; a++) {
      if (fread(cp_matrix_row(matrix, a), sizeof(double), n, stdin) != n)
        return 1;
      for (guint b = 0; b < a; b++)
        if (isfinite(cp_matrix_get(matrix, a, b)))
          g_array_append_vals(links, &(CpLink){a, b, cp_matrix_get(matrix, a, b)}, 1);
    }
    for (guint d = 0; d < G_N_ELEMENTS(devices); d++) {
      print_linkage(cp_linkage_new_dense(solver, devices[d], matrix, NULL, NULL));
      print_linkage(cp_linkage_new_sparse(solver, devices[d], n, (CpLink *)links->data, links->len,
                                          NULL, NULL));
    }
  }
  return 0;
}
