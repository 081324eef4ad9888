#include "judge/results.h"

#include "base/path.h"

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

Fault results_fault(const Results *results) {
    Fault fault = notes_fault(&results->notes);
    for (size_t p = 0; p < results->problem_count; p++) {
        const ProblemResult *judged = &results->problems[p];
        Fault problem_fault = notes_fault(&judged->notes);
        fault = MAX(fault, problem_fault);
        for (size_t i = 0; i < judged->solution_count; i++) {
            if (!judged->solutions[i].met) {
                fault = MAX(fault, FAULT_FINDING);
            }
        }
    }
    return fault;
}
