#include "judge/results.h"

#include "base/path.h"
#include "base/translate.h"

#include <string.h>

const char *solution_short_name(const ProblemResult *judged, const SolutionResult *result) {
    const char *name = result->solution->name;
    for (size_t i = 0; i < judged->solution_count; i++) {
        const char *other = judged->solutions[i].solution->name;
        if (strcmp(other, name) != 0 && strcmp(path_name(other), path_name(name)) == 0) {
            return name;
        }
    }
    return *path_name(name) ? path_name(name) : name;
}

bool results_partial_credit(const ProblemResult *judged) {
    for (size_t i = 0; i < judged->solution_count; i++) {
        for (size_t t = 0; t < judged->test_count; t++) {
            if (judged->solutions[i].runs[t].untimed == VERDICT_PC) {
                return true;
            }
        }
    }
    return judged->problem->checker.partial;
}

Fault results_problem_fault(const ProblemResult *judged) {
    Fault fault = notes_fault(&judged->notes);
    for (size_t i = 0; i < judged->solution_count; i++) {
        if (!judged->solutions[i].met) {
            fault = MAX(fault, FAULT_FINDING);
        }
    }
    return fault;
}

Fault results_fault(const Results *results) {
    Fault fault = notes_fault(&results->notes);
    for (size_t p = 0; p < results->problem_count; p++) {
        Fault problem_fault = results_problem_fault(&results->problems[p]);
        fault = MAX(fault, problem_fault);
    }
    return fault;
}

const Outcome *solution_run(const SolutionResult *result, size_t test) {
    bool was_skipped = result->runs[test].verdict == VERDICT_SK;
    return was_skipped && result->cross_check ? &result->cross_check[test] : &result->runs[test];
}

const char *run_describe(Arena *arena, const Test *test, const Outcome *run) {
    const char *verdict = verdict_names[run->verdict];
    if (!run->message) {
        return arena_format(arena, _("%s on test %s"), verdict, test->name);
    }
    return arena_format(arena, _("%s on test %s: %s"), verdict, test->name,
                        translate_message(arena, run->message));
}

size_t *tests_per_subtask(Arena *arena, const ProblemResult *judged) {
    size_t subtask_count = judged->problem->subtask_count;
    size_t *counts = ARENA_NEW(arena, size_t, subtask_count);
    for (size_t t = 0; t < judged->test_count; t++) {
        const Test *test = &judged->tests[t];
        size_t s = test->made_for ? test->made_for - 1 : 0;
        while (s < subtask_count && !subtasks_have(&test->members, s)) {
            s++;
        }
        if (s < subtask_count && !test->fault) {
            counts[s]++;
        }
    }
    return counts;
}

bool test_repeats_earlier(const ProblemResult *judged, size_t count, const Test *test) {
    for (size_t i = 0; i < count; i++) {
        const Test *earlier = &judged->tests[i];
        if (!earlier->entry->sample && digest_equal(earlier->input.digest, test->input.digest)) {
            return true;
        }
    }
    return false;
}

bool solution_was_judged(const SolutionResult *result) {
    return result->program || result->outputs;
}
