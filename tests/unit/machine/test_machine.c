#include "tests/unit/unit.h"

#include "base/file.h"
#include "base/path.h"
#include "generators/random.h"
#include "machine/claims.h"
#include "machine/noise.h"
#include "machine/quota.h"

#include <hwloc.h>
#include <sched.h>

static int make_folder(void **state) {
    char *folder = strdup("/tmp/setjudge-machine-XXXXXX");
    *state = folder;
    return !folder || !mkdtemp(folder);
}

static int remove_folder(void **state) {
    folder_remove(*state);
    free(*state);
    return 0;
}

static void put(const char *folder, const char *name, const char *text) {
    SCOPED_ARENA Arena arena = {0};
    Error error;
    assert_true(file_write(path_join(&arena, folder, name), slice_of(text), 0600, &error));
}

static Placement place_on(Arena *arena, const char *variable, const char *value) {
    Placement placement;
    Error error;
    setenv(variable, value, 1);
    require(placement_open(arena, &placement, &error));
    unsetenv(variable);
    placement_close(&placement);
    placement.quota = 0;
    return placement;
}

static void assert_order(const Placement *placement, const unsigned *expected, size_t count) {
    assert_int_equal(placement->cpu_count, count);
    assert_memory_equal(placement->cpus, expected, count * sizeof *expected);
}

static void workers_spread_over_sockets_and_caches_before_siblings(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Placement placement = place_on(&arena, "HWLOC_SYNTHETIC", "pack:2 numa:1 l3:2 core:2 pu:2");
    static const unsigned order[] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
    assert_order(&placement, order, COUNT_OF(order));
    assert_int_equal(placement_default_workers(&placement), 8);
    assert_contains(placement_describe(&arena, &placement),
                    "2 sockets, 8 cores, 16 threads, 2 NUMA nodes, 4 L3 caches");
    placement.quota = 2.5;
    assert_int_equal(placement_default_workers(&placement), 2);
    placement.quota = 0.5;
    assert_int_equal(placement_default_workers(&placement), 1);
}

static void siblings_are_found_however_they_are_numbered(void **state) {
    (void)state;
    SCOPED_ARENA Arena arena = {0};
    Placement placement =
        place_on(&arena, "HWLOC_SYNTHETIC", "pack:2 core:2 pu:2(indexes=0,4,1,5,2,6,3,7)");
    assert_order(&placement, (const unsigned[]){0, 2, 1, 3, 4, 6, 5, 7}, 8);
    placement = place_on(&arena, "HWLOC_SYNTHETIC", "pack:2 numa:4 l3:2 core:8 pu:2");
    assert_int_equal(placement_default_workers(&placement), 128);
    placement = place_on(&arena, "HWLOC_SYNTHETIC", "pu:3");
    assert_int_equal(placement_default_workers(&placement), 3);
}

static void add_kind(hwloc_topology_t topology, const char *cpus, int efficiency, char *megahertz) {
    hwloc_bitmap_t set = hwloc_bitmap_alloc();
    hwloc_bitmap_list_sscanf(set, cpus);
    struct hwloc_info_s info = {"FrequencyMaxMHz", megahertz};
    assert_int_equal(hwloc_cpukinds_register(topology, set, efficiency, 1, &info, 0), 0);
    hwloc_bitmap_free(set);
}

static void only_the_fast_kind_is_used_by_default(void **state) {
    SCOPED_ARENA Arena arena = {0};
    const char *path = path_join(&arena, *state, "hybrid.xml");
    hwloc_topology_t topology;
    hwloc_topology_init(&topology);
    hwloc_topology_set_synthetic(topology, "pack:1 core:6 pu:1");
    hwloc_topology_load(topology);
    add_kind(topology, "0-1", 0, "3000");
    add_kind(topology, "2-4", 1, "4800");
    add_kind(topology, "5", 2, "5000");
    assert_int_equal(hwloc_topology_export_xml(topology, path, 0), 0);
    hwloc_topology_destroy(topology);
    Placement placement = place_on(&arena, "HWLOC_XMLFILE", path);
    assert_order(&placement, (const unsigned[]){2, 3, 4, 5, 0, 1}, 6);
    assert_int_equal(placement_default_workers(&placement), 4);
}

// A made-up /sys in which every usable CPU is a core of the same frequency, and Linux lists all but
// the last as efficiency cores.
static void efficiency_cores_are_found_where_hwloc_misses_them(void **state) {
    SCOPED_ARENA Arena arena = {0};
    cpu_set_t usable;
    assert_int_equal(sched_getaffinity(0, sizeof usable, &usable), 0);
    const char *all = "";
    const char *efficient = "";
    unsigned last = 0;
    hwloc_bitmap_t only = hwloc_bitmap_alloc();
    for (unsigned cpu = 0; cpu < CPU_SETSIZE; cpu++) {
        if (!CPU_ISSET(cpu, &usable)) {
            continue;
        }
        char mask[512];
        hwloc_bitmap_only(only, cpu);
        hwloc_bitmap_snprintf(mask, sizeof mask, only);
        const char *folder =
            arena_format(&arena, "%s/sys/devices/system/cpu/cpu%u/topology", (char *)*state, cpu);
        put(folder, "core_cpus", mask);
        put(folder, "core_id", arena_format(&arena, "%u", cpu));
        efficient = all;
        all = arena_format(&arena, "%s%s%u", all, *all ? "," : "", cpu);
        last = cpu;
    }
    hwloc_bitmap_free(only);
    put(*state, "sys/devices/system/cpu/online", all);
    put(*state, "sys/devices/cpu_atom/cpus", arena_format(&arena, "%s\n", efficient));
    Placement placement = place_on(&arena, "HWLOC_FSROOT", *state);
    assert_int_equal(placement.cores, CPU_COUNT(&usable));
    assert_int_equal(placement_default_workers(&placement), 1);
    assert_int_equal(placement.cpus[0], last);

    put(*state, "sys/devices/cpu_atom/cpus", all);
    placement = place_on(&arena, "HWLOC_FSROOT", *state);
    assert_int_equal(placement_default_workers(&placement), CPU_COUNT(&usable));
}

static void jobs_take_free_cpus_and_give_them_back(void **state) {
    SCOPED_ARENA Arena arena = {0};
    put(*state, "claims", "");
    const char *path = path_join(&arena, *state, "claims");
    static const unsigned cpus[] = {4, 0, 6, 2};
    unsigned chosen[6];
    int first = claims_take(path, cpus, 4, chosen, 1);
    assert_int_equal(chosen[0], 4);
    SCOPED_FD int second = claims_take(path, cpus, 4, chosen, 2);
    assert_memory_equal(chosen, ((unsigned[]){0, 6}), 2 * sizeof *chosen);
    file_close(&first);
    SCOPED_FD int third = claims_take(path, cpus, 4, chosen, 6);
    assert_memory_equal(chosen, ((unsigned[]){4, 2, 0, 6, 4, 2}), sizeof chosen);
    assert_true(second >= 0 && third >= 0);

    assert_int_equal(claims_take(path_join(&arena, *state, "none"), cpus, 4, chosen, 4), -1);
    assert_memory_equal(chosen, cpus, sizeof cpus);
}

static void jobs_of_any_size_load_128_cpus_evenly(void **state) {
    enum { CPUS = 128, JOBS = 12 };
    SCOPED_ARENA Arena arena = {0};
    put(*state, "claims", "");
    unsigned cpus[CPUS];
    for (unsigned i = 0; i < CPUS; i++) {
        cpus[i] = i;
    }
    Random random = random_new(1, 0);
    int held[JOBS];
    size_t load[CPUS] = {0};
    size_t total = 0;
    for (size_t job = 0; job < JOBS; job++) {
        unsigned chosen[CPUS];
        size_t workers = 1 + random_below(&random, CPUS);
        held[job] = claims_take(path_join(&arena, *state, "claims"), cpus, CPUS, chosen, workers);
        for (size_t i = 0; i < workers; i++) {
            load[chosen[i]]++;
        }
        total += workers;
        for (size_t i = 0; i < CPUS; i++) {
            assert_in_range(load[i], total / CPUS, total / CPUS + 1);
        }
    }
    for (size_t job = 0; job < JOBS; job++) {
        file_close(&held[job]);
    }
}

static void the_tightest_quota_above_the_process_counts(void **state) {
    SCOPED_ARENA Arena arena = {0};
    const char *root = *state;
    const char *membership = path_join(&arena, root, "self");
    assert_true(quota_read(membership, root) == 0);
    put(root, "self", "0::/a/b\n");
    put(root, "a/b/cpu.max", "max 100000\n");
    assert_true(quota_read(membership, root) == 0);
    put(root, "a/cpu.max", "250000 100000\n");
    put(root, "cpu.max", "800000 100000\n");
    assert_true(quota_read(membership, root) == 2.5);
    put(root, "self", "5:cpuset:/\n4:cpu,cpuacct:/job\n");
    put(root, "cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    put(root, "cpu,cpuacct/job/cpu.cfs_quota_us", "150000\n");
    put(root, "cpu,cpuacct/job/cpu.cfs_period_us", "50000\n");
    assert_true(quota_read(membership, root) == 3);
}

static void sources_of_noise_are_named(void **state) {
    SCOPED_ARENA Arena arena = {0};
    Placement placement = place_on(&arena, "HWLOC_SYNTHETIC", "core:2 pu:1");
    Notes notes = {0};
    noise_survey(&arena, *state, &placement, &notes);
    assert_int_equal(notes.count, 0);
    put(*state, "sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", "powersave\n");
    put(*state, "proc/loadavg", "3.10 1.00 0.50 2/100 7\n");
    noise_survey(&arena, *state, &placement, &notes);
    assert_true(notes.count == 2 && notes_have(&notes, "governor") && notes_have(&notes, "load"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(workers_spread_over_sockets_and_caches_before_siblings),
        cmocka_unit_test(siblings_are_found_however_they_are_numbered),
        cmocka_unit_test_setup_teardown(only_the_fast_kind_is_used_by_default, make_folder,
                                        remove_folder),
        cmocka_unit_test_setup_teardown(efficiency_cores_are_found_where_hwloc_misses_them,
                                        make_folder, remove_folder),
        cmocka_unit_test_setup_teardown(jobs_take_free_cpus_and_give_them_back, make_folder,
                                        remove_folder),
        cmocka_unit_test_setup_teardown(jobs_of_any_size_load_128_cpus_evenly, make_folder,
                                        remove_folder),
        cmocka_unit_test_setup_teardown(the_tightest_quota_above_the_process_counts, make_folder,
                                        remove_folder),
        cmocka_unit_test_setup_teardown(sources_of_noise_are_named, make_folder, remove_folder),
    };
    // As in the program; some plugins also leak, which would fail the run under ASan.
    setenv("HWLOC_PLUGINS_PATH", "", 1);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
