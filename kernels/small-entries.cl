/* One work item takes one small pair from start to finish. */

kernel void
small_gasm(global const SmallGraph *graphs, global const ushort *starts,
           global const SmallLink *links, global const SmallTask *tasks, uint count,
           global double *scratch, global SmallMatching *matchings, global const double *tables,
           SmallSettings settings)
{
  SmallGraphs batch = {graphs, starts, links};
  size_t k = get_global_id(0);

  if (k < count)
    run_small_gasm(batch, tasks[k], settings, tables, scratch, matchings + k);
}

kernel void
small_search(global const SmallGraph *graphs, global const ushort *starts,
             global const SmallLink *links, global const SmallTask *tasks, uint count,
             global double *scratch, global SmallMatching *matchings, global const short *tables,
             uint seed)
{
  SmallGraphs batch = {graphs, starts, links};
  size_t k = get_global_id(0);

  if (k < count)
    run_small_search(batch, tasks[k], seed, tables, scratch, matchings + k);
}
