#include "machine/noise.h"

#include "base/file.h"
#include "base/translate.h"

#include <stdlib.h>
#include <string.h>

// The trimmed text of a file, or "" if this machine has no such file.
static const char *read_setting(Arena *arena, const char *root, const char *path) {
    Error ignored;
    const Source *source =
        file_read_source(arena, arena_format(arena, "%s%s", root, path), 16 * MIB, &ignored);
    return source ? arena_copy(arena, slice_trim(source->text)) : "";
}

static void survey_settings(Arena *arena, const char *root, unsigned cpu, Notes *notes) {
    const char *governor = read_setting(
        arena, root,
        arena_format(arena, "/sys/devices/system/cpu/cpu%u/cpufreq/scaling_governor", cpu));
    if (*governor && strcmp(governor, "performance") != 0) {
        notes_add(
            arena, notes, NOTE_WARNING, "governor",
            _("the CPU governor is `%s`, so the clock follows the load; `performance` is steadier"),
            governor);
    }
    if (strcmp(read_setting(arena, root, "/sys/devices/system/cpu/intel_pstate/no_turbo"), "0") ==
            0 ||
        strcmp(read_setting(arena, root, "/sys/devices/system/cpu/cpufreq/boost"), "1") == 0) {
        notes_add(arena, notes, NOTE_WARNING, "turbo",
                  _("turbo boost is on, so a core runs faster when the others are idle"));
    }
    if (strcmp(read_setting(arena, root, "/sys/class/power_supply/BAT0/status"), "Discharging") ==
        0) {
        notes_add(arena, notes, NOTE_WARNING, "battery",
                  _("the machine is on battery; plug it in"));
    }
    if (strstr(read_setting(arena, root, "/proc/cpuinfo"), " hypervisor")) {
        notes_add(arena, notes, NOTE_WARNING, "virtual_machine",
                  _("this is a virtual machine, and others on the same host can slow it down"));
    }
    double load = strtod(read_setting(arena, root, "/proc/loadavg"), NULL);
    if (load >= 0.5) {
        notes_add(arena, notes, NOTE_WARNING, "load",
                  _("other programs are running (load %.1f); close them before timing"), load);
    }
}

void noise_survey(Arena *arena, const char *root, const Placement *placement, Notes *notes) {
    survey_settings(arena, root, placement->cpus[0], notes);
    if (placement->cpu_count > placement->cores) {
        notes_add(
            arena, notes, NOTE_WARNING, "smt",
            _("cores have SMT siblings; workers leave them free, but other programs may not"));
    }
    if (placement->cores > placement->fast_cores) {
        notes_add(
            arena, notes, NOTE_WARNING, "mixed_cores",
            _("only %zu of the %zu cores are of the fastest kind; more workers than that would "
              "time on both kinds"),
            placement->fast_cores, placement->cores);
    }
    if (placement->quota > 0 && placement->quota < (double)placement->cores) {
        notes_add(arena, notes, NOTE_WARNING, "quota",
                  _("a quota of %.1f CPUs can pause runs, and limits the workers"),
                  placement->quota);
    }
}
