#include "machine/placement.h"

#include "base/file.h"
#include "base/text.h"
#include "base/translate.h"
#include "machine/claims.h"
#include "machine/quota.h"

#include <hwloc.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A core counts as fast if its top frequency is at least this share of the best core's. Cores of
// one design differ by a few percent, and efficiency cores are much slower.
#define SAME_KIND_FREQUENCY 0.85

struct Topology {
    hwloc_topology_t hwloc;
    int claims; // from claims_take, or -1
};

typedef struct {
    hwloc_obj_t *items;
    size_t count;
} CpuList;

// Lists the CPUs under an object, taking one from each child in turn. With two sockets the list
// alternates between them, so that a few workers share as few caches as possible.
static CpuList interleave_cpus(Arena *arena, hwloc_obj_t object) {
    CpuList all = {0};
    if (object->type == HWLOC_OBJ_PU) {
        *ARENA_PUSH(arena, all.items, all.count) = object;
        return all;
    }
    CpuList *parts = ARENA_NEW(arena, CpuList, object->arity);
    size_t longest = 0;
    for (unsigned i = 0; i < object->arity; i++) {
        parts[i] = interleave_cpus(arena, object->children[i]);
        longest = MAX(longest, parts[i].count);
    }
    for (size_t turn = 0; turn < longest; turn++) {
        for (unsigned i = 0; i < object->arity; i++) {
            if (turn < parts[i].count) {
                *ARENA_PUSH(arena, all.items, all.count) = parts[i].items[turn];
            }
        }
    }
    return all;
}

// A property of one of hwloc's kinds of core, such as "CoreType"; or "".
static const char *kind_info(hwloc_topology_t hwloc, int kind, const char *name) {
    unsigned count = 0;
    struct hwloc_info_s *infos = NULL;
    if (kind >= 0 &&
        hwloc_cpukinds_get_info(hwloc, (unsigned)kind, NULL, NULL, &count, &infos, 0) == 0) {
        for (unsigned i = 0; i < count; i++) {
            if (strcmp(infos[i].name, name) == 0) {
                return infos[i].value;
            }
        }
    }
    return "";
}

// Intel's efficiency cores, as Linux lists them; the caller frees the set. hwloc 2.9 does not read
// this list, and their top frequency can be close to that of the other cores. The set is empty if
// they are all that this process may use, since they are then the fastest that it has.
static hwloc_bitmap_t efficiency_cpus(Arena *arena, hwloc_topology_t hwloc) {
    const char *root = getenv("HWLOC_FSROOT");
    const char *path = arena_format(arena, "%s/sys/devices/cpu_atom/cpus", root ? root : "");
    Error ignored;
    const Source *list = file_read_source(arena, path, 64 * KIB, &ignored);
    hwloc_bitmap_t cpus = hwloc_bitmap_alloc();
    if (list) {
        hwloc_bitmap_list_sscanf(cpus, arena_copy(arena, slice_trim(list->text)));
    }
    if (hwloc_bitmap_isincluded(hwloc_topology_get_topology_cpuset(hwloc), cpus)) {
        hwloc_bitmap_zero(cpus);
    }
    return cpus;
}

static bool is_of_best_kind(hwloc_topology_t hwloc, hwloc_obj_t cpu) {
    int best = hwloc_cpukinds_get_nr(hwloc, 0) - 1;
    int kind = best > 0 ? hwloc_cpukinds_get_by_cpuset(hwloc, cpu->cpuset, 0) : -1;
    if (kind < 0) {
        return true;
    }
    double frequency = strtod(kind_info(hwloc, kind, "FrequencyMaxMHz"), NULL);
    double top = strtod(kind_info(hwloc, best, "FrequencyMaxMHz"), NULL);
    return strcmp(kind_info(hwloc, kind, "CoreType"), kind_info(hwloc, best, "CoreType")) == 0 &&
           frequency >= SAME_KIND_FREQUENCY * top;
}

// In the order in which workers get them. An SMT sibling is any thread of a core but its first.
typedef enum { FAST_CORE, SLOW_CORE, SMT_SIBLING } CpuClass;

static CpuClass class_of(hwloc_topology_t hwloc, hwloc_const_bitmap_t efficient, hwloc_obj_t cpu) {
    hwloc_obj_t core = hwloc_get_ancestor_obj_by_type(hwloc, HWLOC_OBJ_CORE, cpu);
    if (core && hwloc_bitmap_first(core->cpuset) != (int)cpu->os_index) {
        return SMT_SIBLING;
    }
    bool fast = !hwloc_bitmap_isset(efficient, cpu->os_index) && is_of_best_kind(hwloc, cpu);
    return fast ? FAST_CORE : SLOW_CORE;
}

static void order_cpus(Arena *arena, hwloc_topology_t hwloc, Placement *placement) {
    CpuList list = interleave_cpus(arena, hwloc_get_root_obj(hwloc));
    unsigned *cpus = ARENA_NEW(arena, unsigned, list.count);
    hwloc_bitmap_t efficient = efficiency_cpus(arena, hwloc);
    for (CpuClass class = FAST_CORE; class <= SMT_SIBLING; class ++) {
        for (size_t i = 0; i < list.count; i++) {
            if (class_of(hwloc, efficient, list.items[i]) == class) {
                cpus[placement->cpu_count++] = list.items[i]->os_index;
                placement->fast_cores += class == FAST_CORE;
                placement->cores += class != SMT_SIBLING;
            }
        }
    }
    hwloc_bitmap_free(efficient);
    placement->cpus = cpus;
}

// Counts the objects of a type, such as sockets, that have a usable CPU.
static size_t count_of(hwloc_topology_t hwloc, hwloc_obj_type_t type) {
    size_t count = 0;
    hwloc_obj_t object = hwloc_get_next_obj_by_type(hwloc, type, NULL);
    while (object) {
        if (!hwloc_bitmap_iszero(object->cpuset)) {
            count++;
        }
        object = hwloc_get_next_obj_by_type(hwloc, type, object);
    }
    return count;
}

static const char *model_of(Arena *arena, hwloc_topology_t hwloc) {
    static const char *const details[] = {"CPUFamilyNumber", "CPUModelNumber", "CPUPart"};
    hwloc_obj_t package = hwloc_get_obj_by_type(hwloc, HWLOC_OBJ_PACKAGE, 0);
    hwloc_obj_t holder = package ? package : hwloc_get_root_obj(hwloc);
    const char *name = hwloc_obj_get_info_by_name(holder, "CPUModel");
    const char *model = arena_copy(arena, slice_trim(slice_of(name ? name : "unknown CPU")));
    // Virtual machines give CPUs of different generations one name, such as "AMD EPYC", so the
    // family and model numbers are added to it.
    const char *numbers = "";
    for (size_t i = 0; i < COUNT_OF(details); i++) {
        const char *number = hwloc_obj_get_info_by_name(holder, details[i]);
        if (number) {
            numbers = arena_format(arena, "%s/%s", numbers, number);
        }
    }
    return *numbers ? arena_format(arena, "%s (%s)", model, numbers + 1) : model;
}

bool placement_open(Arena *arena, Placement *placement, Error *error) {
    *placement = (Placement){.topology = ARENA_NEW(arena, Topology, 1)};
    placement->topology->claims = -1;
    if (hwloc_topology_init(&placement->topology->hwloc) != 0) {
        return error_system(error, FAULT_JUDGE, _("cannot start hwloc"));
    }
    hwloc_topology_t hwloc = placement->topology->hwloc;
    // hwloc honours taskset only with both flags, which would be wrong for a synthetic topology.
    if (!getenv("HWLOC_SYNTHETIC") && !getenv("HWLOC_XMLFILE")) {
        hwloc_topology_set_flags(hwloc, HWLOC_TOPOLOGY_FLAG_IS_THISSYSTEM |
                                            HWLOC_TOPOLOGY_FLAG_RESTRICT_TO_CPUBINDING);
    }
    // The x86 backend visits every CPU in turn, and Linux already knows what it would find.
    hwloc_topology_set_components(hwloc, HWLOC_TOPOLOGY_COMPONENTS_FLAG_BLACKLIST, "x86");
    if (hwloc_topology_load(hwloc) != 0) {
        return error_system(error, FAULT_JUDGE, _("cannot read the CPU topology"));
    }
    order_cpus(arena, hwloc, placement);
    placement->sockets = MAX(count_of(hwloc, HWLOC_OBJ_PACKAGE), 1);
    placement->numa_nodes = count_of(hwloc, HWLOC_OBJ_NUMANODE);
    placement->l3_caches = count_of(hwloc, HWLOC_OBJ_L3CACHE);
    placement->machine_cpus = (size_t)sysconf(_SC_NPROCESSORS_ONLN);
    placement->quota = quota_read("/proc/self/cgroup", "/sys/fs/cgroup");
    placement->model = model_of(arena, hwloc);
    if (placement->cpu_count == 0) {
        return error_set(error, FAULT_JUDGE, _("hwloc finds no usable CPU"));
    }
    return true;
}

void placement_close(Placement *placement) {
    if (placement->topology && placement->topology->hwloc) {
        hwloc_topology_destroy(placement->topology->hwloc);
        file_close(&placement->topology->claims);
    }
    placement->topology = NULL;
}

size_t placement_default_workers(const Placement *placement) {
    size_t allowed = placement->quota > 0 ? (size_t)floor(placement->quota) : placement->cpu_count;
    return MAX(MIN(placement->fast_cores, allowed), 1);
}

const unsigned *placement_claim(Arena *arena, Placement *placement, size_t workers,
                                size_t ranks_here) {
    // A job never moves to a slower CPU to avoid another job, since its times would then be longer.
    size_t candidates = MIN(MAX(placement->fast_cores, workers * ranks_here), placement->cpu_count);
    unsigned *cpus = ARENA_NEW(arena, unsigned, workers);
    placement->topology->claims =
        claims_take(CLAIMS_FILE, placement->cpus, candidates, cpus, workers);
    return cpus;
}

void placement_bind(const Placement *placement, unsigned cpu) {
    hwloc_obj_t object = hwloc_get_pu_obj_by_os_index(placement->topology->hwloc, cpu);
    if (object) {
        hwloc_set_cpubind(placement->topology->hwloc, object->cpuset, HWLOC_CPUBIND_THREAD);
    }
}

char *placement_describe(Arena *arena, const Placement *placement) {
    size_t sockets = placement->sockets;
    size_t cores = placement->cores;
    size_t threads = placement->cpu_count;
    size_t nodes = placement->numa_nodes;
    size_t caches = placement->l3_caches;
    SCOPED_BUFFER Buffer text = {0};
    buffer_format(&text, ngettext_("%s: %zu socket", "%s: %zu sockets", sockets), placement->model,
                  sockets);
    buffer_format(&text, ngettext_(", %zu core", ", %zu cores", cores), cores);
    buffer_format(&text, ngettext_(", %zu thread", ", %zu threads", threads), threads);
    buffer_format(&text, ngettext_(", %zu NUMA node", ", %zu NUMA nodes", nodes), nodes);
    buffer_format(&text, ngettext_(", %zu L3 cache", ", %zu L3 caches", caches), caches);
    return arena_copy(arena, buffer_slice(&text));
}
