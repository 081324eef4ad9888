#include "timing/contrast.h"

#include "base/path.h"
#include "base/translate.h"

#include <math.h>
#include <string.h>

#define LEAST_CONFIDENCE 0.95
// An interval knows only of the noise within one run of `bench`. From one run to the next, a
// machine drifts as well. So two intervals must lie apart by this share, and by LEAST_GAP_US.
#define LEAST_GAP_SHARE 0.05
enum { LEAST_GAP_US = 200 };

static bool is_clearly_quicker(const RecordedTime *quick, const RecordedTime *slow) {
    double gap_us = slow->cpu_us.low - quick->cpu_us.high;
    return !quick->stopped && gap_us > fmax(LEAST_GAP_SHARE * quick->cpu_us.high, LEAST_GAP_US);
}

static bool has_few_runs(const RecordedTime *time) {
    return !time->stopped && time->cpu_us.confidence < LEAST_CONFIDENCE;
}

Change contrast_times(const RecordedTime *saved, const RecordedTime *now) {
    if (!saved->test || !now->test || (saved->stopped && now->stopped)) {
        return CHANGE_NOT_TIMED;
    }
    if (has_few_runs(saved) || has_few_runs(now)) {
        return CHANGE_FEW_RUNS;
    }
    if (is_clearly_quicker(now, saved)) {
        return CHANGE_FASTER;
    }
    return is_clearly_quicker(saved, now) ? CHANGE_SLOWER : CHANGE_UNCLEAR;
}

// Pairing the solutions

typedef enum { BY_PATH, BY_SOURCE, BY_FILE_NAME, AS_THE_ONLY_ONES, PAIRING_COUNT } Pairing;

static bool are_partners(const Contrast *contrast, Pairing pairing, const RecordedSolution *saved,
                         const RecordedSolution *now) {
    switch (pairing) {
    case BY_PATH:
        return strcmp(saved->file, now->file) == 0;
    case BY_SOURCE:
        return strcmp(saved->source, now->source) == 0;
    case BY_FILE_NAME:
        return strcmp(path_name(saved->file), path_name(now->file)) == 0;
    case AS_THE_ONLY_ONES:
    case PAIRING_COUNT:
        break;
    }
    return contrast->saved->solution_count == 1 && contrast->now->solution_count == 1;
}

// For each new solution, its saved one or null. `taken` is set for each saved one that is used.
static const RecordedSolution **pair_solutions(Arena *arena, const Contrast *contrast,
                                               bool *taken) {
    const TimingRecord *saved = contrast->saved;
    const TimingRecord *now = contrast->now;
    const RecordedSolution **partners =
        ARENA_NEW(arena, const RecordedSolution *, now->solution_count);
    for (Pairing pairing = BY_PATH; pairing < PAIRING_COUNT; pairing++) {
        for (size_t i = 0; i < now->solution_count; i++) {
            for (size_t k = 0; k < saved->solution_count && !partners[i]; k++) {
                if (!taken[k] &&
                    are_partners(contrast, pairing, &saved->solutions[k], &now->solutions[i])) {
                    partners[i] = &saved->solutions[k];
                    taken[k] = true;
                }
            }
        }
    }
    return partners;
}

static bool has_same_tests(const Contrast *contrast, size_t subtask) {
    return strcmp(contrast->saved->tests[subtask], contrast->now->tests[subtask]) == 0;
}

static SolutionContrast contrast_solution(Arena *arena, const Contrast *contrast,
                                          const RecordedSolution *saved,
                                          const RecordedSolution *now) {
    size_t count = contrast->now->subtask_count;
    SolutionContrast solution = {saved, now, strcmp(saved->source, now->source) == 0,
                                 ARENA_NEW(arena, SubtaskContrast, count)};
    for (size_t s = 0; s < count; s++) {
        SubtaskContrast *subtask = &solution.subtasks[s];
        subtask->change = contrast_times(&saved->times[s], &now->times[s]);
        if (subtask->change == CHANGE_NOT_TIMED) {
            continue;
        }
        subtask->ratio =
            fmax(now->times[s].cpu_us.median, 1) / fmax(saved->times[s].cpu_us.median, 1);
        if (!has_same_tests(contrast, s)) {
            subtask->change = CHANGE_OTHER_TESTS;
        }
    }
    return solution;
}

// The speed factor

static bool measures_speed(const RecordedTime *time) {
    return time->test && !time->stopped && time->cpu_us.median >= SHORTEST_FOR_SPEED;
}

// Whether the two did the same work, and enough of it. One test may be the slowest of several
// subtasks, and counts only once.
static bool tells_speed(const Contrast *contrast, const SolutionContrast *solution,
                        size_t subtask) {
    const RecordedTime *saved = &solution->saved->times[subtask];
    const RecordedTime *now = solution->now->times;
    if (!solution->same_source || !has_same_tests(contrast, subtask) || !measures_speed(saved) ||
        !measures_speed(&now[subtask]) || saved->verdict != now[subtask].verdict) {
        return false;
    }
    for (size_t s = 0; s < subtask; s++) {
        if (now[s].test && strcmp(now[s].test, now[subtask].test) == 0 &&
            has_same_tests(contrast, s)) {
            return false;
        }
    }
    return true;
}

// What one timing says of the speed: by the medians, and the least and the most that the intervals
// allow. Each is a logarithm, so that swapping the machines gives the inverse.
typedef struct {
    double *middles;
    double *lows;
    double *highs;
    size_t count;
} Ratios;

static void add_ratio(Ratios *ratios, const Summary *saved, const Summary *now) {
    ratios->middles[ratios->count] = log(now->median / saved->median);
    ratios->lows[ratios->count] = log(fmax(now->low, 1) / saved->high);
    ratios->highs[ratios->count] = log(now->high / fmax(saved->low, 1));
    ratios->count++;
}

static SpeedFactor estimate_speed(const Contrast *contrast) {
    SCOPED_ARENA Arena arena = {0};
    size_t most = contrast->solution_count * contrast->now->subtask_count;
    Ratios ratios = {ARENA_NEW(&arena, double, most), ARENA_NEW(&arena, double, most),
                     ARENA_NEW(&arena, double, most), 0};
    for (size_t i = 0; i < contrast->solution_count; i++) {
        const SolutionContrast *solution = &contrast->solutions[i];
        for (size_t s = 0; s < contrast->now->subtask_count; s++) {
            if (tells_speed(contrast, solution, s)) {
                add_ratio(&ratios, &solution->saved->times[s].cpu_us,
                          &solution->now->times[s].cpu_us);
            }
        }
    }
    size_t count = ratios.count;
    if (count == 0) {
        return (SpeedFactor){0};
    }
    double middle = statistics_summarise(ratios.middles, count).median; // which sorts them
    double low = fmin(ratios.middles[0], statistics_summarise(ratios.lows, count).median);
    double high = fmax(ratios.middles[count - 1], statistics_summarise(ratios.highs, count).median);
    return (SpeedFactor){count, exp(middle), exp(low), exp(high)};
}

static void note_other_work(Arena *arena, Contrast *contrast) {
    if (strcmp(contrast->saved->problem, contrast->now->problem) != 0) {
        notes_add(arena, &contrast->notes, NOTE_WARNING, "other_problem",
                  _("the saved timings are of %s, and the new ones of %s"),
                  contrast->saved->problem, contrast->now->problem);
    }
    for (size_t s = 0; s < contrast->now->subtask_count; s++) {
        if (!has_same_tests(contrast, s)) {
            notes_add(arena, &contrast->notes, NOTE_WARNING, "other_tests",
                      _("subtask %zu has other tests than when the timings were saved, so no "
                        "difference is called there"),
                      s + 1);
        }
    }
}

Contrast contrast_records(Arena *arena, const TimingRecord *saved, const TimingRecord *now) {
    Contrast contrast = {.saved = saved, .now = now};
    bool *taken = ARENA_NEW(arena, bool, saved->solution_count);
    const RecordedSolution **partners = pair_solutions(arena, &contrast, taken);
    note_other_work(arena, &contrast);
    for (size_t i = 0; i < now->solution_count; i++) {
        if (partners[i]) {
            SolutionContrast solution =
                contrast_solution(arena, &contrast, partners[i], &now->solutions[i]);
            *ARENA_PUSH(arena, contrast.solutions, contrast.solution_count) = solution;
        } else {
            notes_add(arena, &contrast.notes, NOTE_WARNING, "not_compared",
                      _("%s is not among the saved timings"), now->solutions[i].file);
        }
    }
    for (size_t k = 0; k < saved->solution_count; k++) {
        if (!taken[k]) {
            notes_add(arena, &contrast.notes, NOTE_WARNING, "not_compared",
                      _("%s is only among the saved timings"), saved->solutions[k].file);
        }
    }
    contrast.speed = estimate_speed(&contrast);
    return contrast;
}
