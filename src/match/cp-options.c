#include "cp-options.h"

#include <math.h>

static void
attribute_use_clear(gpointer data)
{
  g_free(((CpAttributeUse *)data)->name);
}

GArray *
cp_attribute_uses_new(void)
{
  GArray *uses = g_array_new(FALSE, FALSE, sizeof(CpAttributeUse));

  g_array_set_clear_func(uses, attribute_use_clear);
  return uses;
}

void
cp_attribute_use_append(GArray *uses, const char *name, CpKind kind, double rho)
{
  CpAttributeUse use = {g_strdup(name), kind, rho};

  g_array_append_val(uses, use);
}

static GArray *
copy_uses(const GArray *uses)
{
  GArray *copy = cp_attribute_uses_new();

  for (guint i = 0; i < uses->len; i++) {
    CpAttributeUse use = g_array_index(uses, CpAttributeUse, i);

    cp_attribute_use_append(copy, use.name, use.kind, use.rho);
  }
  return copy;
}

CpOptions *
cp_options_new(void)
{
  CpOptions options = {
      .method = CP_METHOD_REFINED,
      .device = CP_DEVICE_AUTO,
      .lap = CP_LAP_AUTO,
      .use_structure = TRUE,
      .use_attributes = TRUE,
      .vertex_attributes = cp_attribute_uses_new(),
      .edge_attributes = cp_attribute_uses_new(),
      .verdicts = g_array_new(FALSE, FALSE, sizeof(CpVerdict)),
      .convergence = CP_CONVERGENCE_ADAPTIVE,
      .patience = 2,
      .noise = 1e-10,
      .seed = 1,
      .complement = TRUE,
  };

  return g_memdup2(&options, sizeof options);
}

CpOptions *
cp_options_copy(const CpOptions *options)
{
  CpOptions *copy = g_memdup2(options, sizeof *options);

  copy->vertex_attributes = copy_uses(options->vertex_attributes);
  copy->edge_attributes = copy_uses(options->edge_attributes);
  copy->verdicts = g_array_copy(options->verdicts);
  if (copy->vertex_matrix)
    cp_matrix_ref(copy->vertex_matrix);
  if (copy->edge_matrix)
    cp_matrix_ref(copy->edge_matrix);
  return copy;
}

void
cp_options_free(CpOptions *options)
{
  g_array_unref(options->vertex_attributes);
  g_array_unref(options->edge_attributes);
  g_array_unref(options->verdicts);
  g_clear_pointer(&options->vertex_matrix, cp_matrix_unref);
  g_clear_pointer(&options->edge_matrix, cp_matrix_unref);
  g_free(options);
}

void
cp_options_forget_graphs(CpOptions *options)
{
  g_array_set_size(options->vertex_attributes, 0);
  g_array_set_size(options->edge_attributes, 0);
  g_array_set_size(options->verdicts, 0);
  g_clear_pointer(&options->vertex_matrix, cp_matrix_unref);
  g_clear_pointer(&options->edge_matrix, cp_matrix_unref);
  options->use_attributes = options->use_structure = TRUE;
}

static void
add_if_shared(GArray *uses, const GPtrArray *in_a, const GPtrArray *in_b, const char *name,
              CpKind kind, double rho)
{
  const CpAttribute *attribute = cp_attribute_find(in_a, name);

  if (attribute && cp_attribute_find(in_b, name))
    cp_attribute_use_append(uses, attribute->name, kind, rho);
}

void
cp_options_add_usual_attributes(CpOptions *options, const CpGraph *a, const CpGraph *b)
{
  add_if_shared(options->edge_attributes, a->edge_attributes, b->edge_attributes, "weight",
                CP_KIND_AUTO, NAN);
  add_if_shared(options->edge_attributes, a->edge_attributes, b->edge_attributes, "bond",
                CP_KIND_AUTO, NAN);
  add_if_shared(options->vertex_attributes, a->vertex_attributes, b->vertex_attributes, "element",
                CP_KIND_CATEGORICAL, 0);
}
