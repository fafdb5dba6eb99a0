/* Under a limit on memory, a job is either refused with the size it needs, or done. */
#include "cp-memory.h"
#include "shell.h"

#define REFUSAL "needs [0-9.]+.[MGT]B of memory, and .* is available"
#define MIB(count) ((guint64)(count) << 20)

static gboolean
can_limit(void)
{
#ifdef __SANITIZE_ADDRESS__
  g_test_skip("AddressSanitizer maps terabytes");
  return FALSE;
#else
  return TRUE;
#endif
}

/* The limit on processor time ends any run that sets to work before it refuses. */
static void
test_refused(gconstpointer limit)
{
  static const char *const commands[] = {
      "match large/a.graphml large/b.graphml",
      "match large/a.graphml large/b.graphml --method gasm --device cpu",
      "match large/a.graphml large/b.graphml --device opencl",
      "match large/a.graphml large/b.graphml --on edges",
      "search large/a.graphml large/b.graphml",
      "cluster large/a.graphml large/b.graphml",
      "sweep path --vertices 20000",
  };

  if (!can_limit())
    return;
  run_script("^$", "cli generate path --vertices 20000 -o large --force --quiet");
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
    g_assert_cmpint(
        run_script(REFUSAL, "ulimit -t 5; ulimit %s 300000; cli %s", (char *)limit, commands[i]),
        ==, 1);
}

/* Finds the tightest limit that is not refused, with more threads asked for than it can hold. */
static void
assert_just_fits(const char *limit, const char *recipe, const char *options)
{
  guint refused = 30000;
  guint done = 130000;

  run_script("^$", "cli generate %s -o tight --force --quiet", recipe);
  while (done - refused > 2000) {
    guint kib = (refused + done) / 2;
    int status = run_script("^$|" REFUSAL,
                            "ulimit %s %u; export OMP_NUM_THREADS=32; "
                            "cli match tight/a.graphml tight/b.graphml --quiet %s",
                            limit, kib, options);

    g_assert_cmpint(status, <=, 1);
    *(status == 0 ? &done : &refused) = kib;
  }
  g_assert_cmpuint(refused, >, 30000);
  g_assert_cmpuint(done, <, 130000);
}

static void
test_just_fits(gconstpointer limit)
{
  if (!can_limit())
    return;
  assert_just_fits(limit, "regular --vertices 1300 --degree 3", "--save x.counterpart");
  assert_just_fits(limit, "erdos-renyi --vertices 1400 --probability 0.02 --directed --edge-values",
                   "--method gasm --edge-attr value --scores x.npy");
}

static void
test_opencl_not_started(void)
{
  if (!can_limit())
    return;
  run_script("^$", "cli generate cycle --vertices 80 -o small --force --quiet");
  for (guint kib = 200000; kib <= 400000; kib += 25000) {
    g_assert_cmpint(run_script("", "ulimit -v %u; cli devices", kib), ==, 0);
    g_assert_cmpint(run_script("too little to start OpenCL, so the match ran on the CPU",
                               "ulimit -v %u; cli match small/?.graphml --device opencl", kib),
                    ==, 0);
  }
}

/* Writes a file under the pretended root, and checks what is then available. */
static void
assert_leaves(const char *path, const char *content, guint64 bytes)
{
  g_autofree char *name = g_build_filename("root", path, NULL);
  g_autofree char *root = scratch_path("root");

  g_free(scratch_write(name, content, -1));
  g_assert_cmpuint(cp_memory_available_under(root), ==, bytes);
}

static void
test_control_groups(void)
{
  assert_leaves("proc/meminfo", "MemTotal: 9000000 kB\nMemAvailable: 1048576 kB\n", MIB(1024));
  assert_leaves("proc/self/cgroup", "4:memory:/old\n0::/user/job\n", MIB(1024));
  assert_leaves("sys/fs/cgroup/user/job/memory.max", "max\n", MIB(1024));
  assert_leaves("sys/fs/cgroup/user/memory.max", "536870912\n", MIB(512));
  assert_leaves("sys/fs/cgroup/user/memory.current", "268435456\n", MIB(256));
  assert_leaves("sys/fs/cgroup/user/memory.stat", "anon 1\nfile 134217728\n", MIB(384));
  assert_leaves("sys/fs/cgroup/memory/old/memory.limit_in_bytes", "67108864\n", MIB(64));
  assert_leaves("sys/fs/cgroup/memory/old/memory.usage_in_bytes", "70000000\n", 0);
}

int
main(int argc, char **argv)
{
  reading_init(&argc, &argv);
  g_test_add_data_func("/memory/refused/address-space", "-v", test_refused);
  g_test_add_data_func("/memory/refused/data", "-d", test_refused);
  g_test_add_data_func("/memory/just-fits/address-space", "-v", test_just_fits);
  g_test_add_data_func("/memory/just-fits/data", "-d", test_just_fits);
  g_test_add_func("/memory/opencl-not-started", test_opencl_not_started);
  g_test_add_func("/memory/control-groups", test_control_groups);
  return g_test_run();
}
