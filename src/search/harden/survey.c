#include "search/harden/survey.h"

#include "base/text.h"
#include "base/translate.h"
#include "search/harden/job/runs.h"

#include <stdlib.h>

// Tests are surveyed a group at a time, so that only one group's bytes are in memory.
enum { GROUP_BYTES = 256 * KIB, GROUP_TESTS = 256 };
// A test is heavy if it takes the main solution twice as long as its quickest, and this much more.
enum { HEAVY_MARGIN = 10 * MILLISECOND };

typedef struct {
    Hardening *hardening;
    const ProblemResult *judged;
    const Test **tests; // still to do: the light ones, and then the heavy, smallest first
    size_t test_count;
    bool is_first; // the survey before the search
    bool *killed;  // per mutant
    int64_t deadline;
    int64_t heavy_us;
    atomic_bool cut_short;

    Harvest group;
    bool *kills; // for each mutant, for each of the group
} Survey;

static int compare_sizes(const void *a, const void *b) {
    const Test *x = *(const Test *const *)a;
    const Test *y = *(const Test *const *)b;
    if (x->input.size != y->input.size) {
        return x->input.size < y->input.size ? -1 : 1;
    }
    return (x > y) - (x < y);
}

static bool is_late(const Survey *survey) {
    return survey->deadline && clock_now() > survey->deadline;
}

static int64_t main_time(const Survey *survey, const Test *test) {
    const ProblemResult *judged = survey->judged;
    size_t main = (size_t)(survey->hardening->main - survey->hardening->before->solutions);
    return judged->solutions[main].runs[test - judged->tests].cpu_us;
}

// A few bytes may ask for a long run, which every mutant would repeat. Without a deadline the clock
// has no say.
static bool is_heavy(const Survey *survey, const Test *test) {
    return survey->deadline && main_time(survey, test) > survey->heavy_us;
}

// Every mutant meets such a test, even after the deadline.
static bool is_cheap(const Survey *survey, const Test *test) {
    return test->input.size <= SMALL_TEST_BYTES && !is_heavy(survey, test);
}

static void order_tests(Survey *survey) {
    size_t count = survey->test_count;
    int64_t quickest = INT32_MAX;
    for (size_t t = 0; t < survey->judged->test_count; t++) {
        quickest = MIN(quickest, main_time(survey, &survey->judged->tests[t]));
    }
    survey->heavy_us = 2 * quickest + HEAVY_MARGIN;
    qsort(survey->tests, count, sizeof *survey->tests, compare_sizes);
    const Test **ordered = ARENA_NEW(survey->hardening->arena, const Test *, count);
    size_t next = 0;
    for (int heavy = 0; heavy <= 1; heavy++) {
        for (size_t i = 0; i < count; i++) {
            if (is_heavy(survey, survey->tests[i]) == heavy) {
                ordered[next++] = survey->tests[i];
            }
        }
    }
    survey->tests = ordered;
}

static void add_traits(Survey *survey, const Test *test, Prospect *prospect) {
    const Problem *problem = survey->judged->problem;
    const Span *seen = problem->grammar ? test->spans : NULL;
    for (size_t s = 0; s < problem->subtask_count && seen; s++) {
        const SubtaskTests *subtask = &survey->judged->subtasks[s];
        if (subtasks_have(&test->members, s)) {
            prospect->origin.subtask = s;
            prospect_add_traits(&survey->group.arena, prospect, subtask->coverage, seen);
            seen += subtask->measure_count;
        }
    }
}

// A small test is run for its edges. A large one takes its answer and time from the judging.
static bool load_group(Worker *worker, void *context, size_t worker_index) {
    (void)worker_index;
    Survey *survey = context;
    Harvest *group = &survey->group;
    // Once time is up no program is run on a dear test, so a large one need not be read.
    bool is_run = is_cheap(survey, survey->tests[0]) || !is_late(survey);
    bool is_read = is_run || survey->tests[0]->input.size <= SMALL_TEST_BYTES;
    for (size_t i = 0; i < group->count; i++) {
        const Test *test = survey->tests[i];
        Prospect *prospect = &group->prospects[i];
        if (is_read && !blob_load(worker, &test->input, &worker->input)) {
            return false;
        }
        Slice text = is_read ? buffer_slice(&worker->input.bytes) : slice_of("");
        *prospect = (Prospect){.text = {arena_copy(&group->arena, text), text.size},
                               .bytes = test->input.size,
                               .digest = test->input.digest,
                               .members = test->members,
                               .cpu_us = main_time(survey, test)};
        if (survey->is_first) {
            add_traits(survey, test, prospect);
        }
    }
    JobRun run = {worker, &survey->hardening->setup, NULL, group, survey->deadline};
    bool wants_edges = survey->is_first && is_run && group->prospects[0].bytes <= GROUP_BYTES &&
                       checked_is_fast(run.setup->base.programs[STRESS_TESTED]);
    if (wants_edges && !runs_answer(&run, group->prospects, group->count)) {
        return false;
    }
    for (size_t i = 0; i < group->count; i++) {
        if (group->prospects[i].answer.data) {
            continue;
        }
        if (!blob_load(worker, &survey->tests[i]->answer, &worker->answer)) {
            return false;
        }
        prospect_set_answer(&group->arena, &group->prospects[i],
                            buffer_slice(&worker->answer.bytes));
    }
    return true;
}

// Each worker marks copies of the prospects, and leaves the group as it is.
static bool try_mutant(Worker *worker, void *context, size_t mutant) {
    Survey *survey = context;
    size_t count = survey->group.count;
    bool cheap = is_cheap(survey, survey->tests[0]);
    // On cheap tests every kill is of interest, as it tells how hard the mutant is to kill.
    if (survey->killed[mutant] && !(cheap && survey->is_first)) {
        return true;
    }
    Harvest own = {0};
    JobRun run = {worker, &survey->hardening->setup, NULL, &own, survey->deadline};
    Prospect *copies = ARENA_NEW(&own.arena, Prospect, count);
    for (size_t i = 0; i < count; i++) {
        copies[i] = survey->group.prospects[i];
        copies[i].feature_count = copies[i].feature_room = 0;
    }
    bool done = true;
    size_t tries = 1;
    for (size_t next = 0; done && tries && next < count && !(next && survey->killed[mutant]);
         next += tries) {
        if ((next || !cheap) && is_late(survey)) {
            atomic_store(&survey->cut_short, true);
            break;
        }
        done = runs_try_rival(&run, survey->hardening->first_mutant + mutant, copies + next,
                              count - next, &tries);
        for (size_t i = next; done && i < next + tries; i++) {
            survey->kills[mutant * count + i] = copies[i].feature_count > 0;
            survey->killed[mutant] |=
                copies[i].feature_count && !subtasks_empty(&copies[i].members);
        }
    }
    arena_free(&own.arena);
    return done;
}

static void add_group_to_pool(Survey *survey) {
    Hardening *hardening = survey->hardening;
    Harvest *group = &survey->group;
    for (size_t i = 0; i < group->count; i++) {
        Prospect *prospect = &group->prospects[i];
        for (size_t m = 0; m < hardening->mutant_count; m++) {
            if (survey->kills[m * group->count + i]) {
                prospect_add_feature(&group->arena, prospect,
                                     feature_of_rival(hardening->first_mutant + m));
            }
        }
        if (prospect->bytes > SMALL_TEST_BYTES) {
            prospect->text = (Slice){0};
        }
        const PoolItem *item = pool_add(&hardening->pool, prospect, true);
        if (item && test_stays(survey->judged, survey->tests[i])) {
            chooser_count_test(&hardening->chooser, item);
        }
    }
}

// Small tests and others never share a group, and a heavy test is alone in its own.
static size_t group_length(const Survey *survey) {
    bool is_small = survey->tests[0]->input.size <= SMALL_TEST_BYTES;
    size_t bytes = survey->tests[0]->input.size;
    size_t count = 1;
    for (; count < MIN(survey->test_count, GROUP_TESTS); count++) {
        size_t size = survey->tests[count]->input.size;
        bytes += size;
        if (is_heavy(survey, survey->tests[count]) ||
            (is_small ? size > SMALL_TEST_BYTES : bytes > GROUP_BYTES)) {
            break;
        }
    }
    return count;
}

static bool survey_tests(Survey *survey) {
    Hardening *hardening = survey->hardening;
    Engine *engine = hardening->engine;
    if (survey->test_count) {
        order_tests(survey);
    }
    engine_begin(engine, "runs of mutants on the tests", 0);
    bool done = true;
    while (done && survey->test_count) {
        size_t count = group_length(survey);
        Harvest *group = &survey->group;
        *group = (Harvest){.count = count};
        group->prospects = ARENA_NEW(&group->arena, Prospect, count);
        survey->kills = ARENA_NEW(&group->arena, bool, count * hardening->mutant_count);
        done = engine_team(engine, 1, load_group, survey, hardening->error) &&
               (!hardening->mutant_count ||
                engine_each(engine, hardening->mutant_count, try_mutant, survey, hardening->error));
        if (done && survey->is_first) {
            add_group_to_pool(survey);
        }
        arena_free(&group->arena);
        survey->tests += count;
        survey->test_count -= count;
    }
    Notes *notes = &hardening->result->notes;
    if (atomic_load(&survey->cut_short) && !notes_have(notes, "mutants_cut_short")) {
        notes_add(hardening->arena, notes, NOTE_WARNING, "mutants_cut_short",
                  _("there was no time to run every mutant on every test, so more may be "
                    "killed than is counted; a longer --for gives the time"));
    }
    return done;
}

bool survey_before(Hardening *hardening, int64_t deadline, bool *killed) {
    const ProblemResult *judged = hardening->before;
    Survey survey = {.hardening = hardening,
                     .judged = judged,
                     .is_first = true,
                     .killed = killed,
                     .deadline = deadline};
    for (size_t t = 0; t < judged->test_count; t++) {
        *ARENA_PUSH(hardening->arena, survey.tests, survey.test_count) = &judged->tests[t];
    }
    return survey_tests(&survey);
}

static const PoolItem *find_item(const InputPool *pool, const Test *test) {
    for (size_t i = 0; i < pool->count; i++) {
        const PoolItem *item = pool->items[i];
        if (digest_equal(item->prospect.digest, test->input.digest) &&
            !subtasks_empty(&item->counted_in)) {
            return item;
        }
    }
    return NULL;
}

bool survey_after(Hardening *hardening, const ProblemResult *after, int64_t deadline,
                  bool *killed) {
    Survey survey = {
        .hardening = hardening, .judged = after, .killed = killed, .deadline = deadline};
    for (const Test *test = after->tests; test < after->tests + after->test_count; test++) {
        const PoolItem *item = test->entry->sample ? NULL : find_item(&hardening->pool, test);
        for (size_t m = 0; m < hardening->mutant_count && item; m++) {
            killed[m] |=
                prospect_has(&item->prospect, feature_of_rival(hardening->first_mutant + m));
        }
        // The first survey ran no mutant on further tests once one had killed it, and that one may
        // have been replaced since.
        if (!test->entry->sample && (!item || !item->is_test || after->problem->test_count)) {
            *ARENA_PUSH(hardening->arena, survey.tests, survey.test_count) = test;
        }
    }
    return survey_tests(&survey);
}
