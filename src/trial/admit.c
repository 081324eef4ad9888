#include "trial/admit.h"

#include "base/text.h"
#include "base/translate.h"
#include "grammar/promise.h"
#include "trial/tasks/task_type.h"

enum { SHOWN_ANSWER = 60 };

// One call of input_admit. Its steps set `*fault` if they refuse the input.
typedef struct {
    Worker *worker;
    const Gate *gate;
    const Demand *demand;
    Candidate *candidate;
    bool has_asked; // the main solution, which is run at most once
    Slice answer;   // its first word
} Admission;

static bool ask_main(Admission *admission) {
    Worker *worker = admission->worker;
    const Trial *main = &admission->gate->main;
    Candidate *candidate = admission->candidate;
    Evaluation evaluation = {0};
    admission->has_asked = true;
    if (main->solution &&
        !task_type(main->task)->write_answer(worker, main, candidate->text, &evaluation)) {
        return false;
    }
    if (main->solution && evaluation.outcome.verdict == VERDICT_JE) {
        return error_set(&worker->error, FAULT_JUDGE, "%s", evaluation.outcome.message);
    }
    // An input on which it fails is let in, so that the failure is seen and not drawn away.
    candidate->unanswered = !main->solution || evaluation.outcome.verdict != VERDICT_AC;
    Slice word = promise_subject(evaluation.output);
    admission->answer = (Slice){arena_copy(&worker->scratch, word), word.size};
    return true;
}

static bool hold_promises(Admission *admission, const Facts *facts, const char **fault) {
    if (*fault || !facts_have_promises(facts)) {
        return true;
    }
    if (!admission->has_asked && !ask_main(admission)) {
        return false;
    }
    const char *broken =
        admission->candidate->unanswered ? NULL : promise_broken(facts, admission->answer);
    if (broken) {
        Arena *arena = &admission->worker->scratch;
        *fault = arena_format(arena, _("the main solution answers `%s`, which breaks `%s`"),
                              text_printable(arena, admission->answer, SHOWN_ANSWER), broken);
    }
    return true;
}

static bool fit_subtask(Admission *admission, size_t index, const char **fault) {
    const Problem *problem = admission->gate->problem;
    const Subtask *subtask = &problem->subtasks[index];
    const Candidate *candidate = admission->candidate;
    const Demand *demand = admission->demand;
    bool fits =
        !subtask->facts || !candidate->input || input_meets(candidate->input, subtask->facts);
    if (!problem->grammar && !subtask->validator.path) {
        fits = subtasks_have(&demand->stated, index) || demand->subtask == index + 1;
    }
    *fault = fits ? NULL : _("by the facts it does not belong there");
    if (fits && subtask->validator.path &&
        !tool_validate_by(admission->worker, admission->gate->toolbox, &subtask->validator,
                          candidate->text, fault)) {
        return false;
    }
    return hold_promises(admission, subtask->facts, fault);
}

// Finds the candidate's subtasks, and why the one that is demanded is not among them.
static bool find_members(Admission *admission, const char **misfit) {
    const Problem *problem = admission->gate->problem;
    SubtaskSet *members = &admission->candidate->members;
    size_t wanted = admission->demand->subtask;
    if (!problem->grammar && !problem_runs_for_membership(problem)) {
        *members = admission->demand->stated;
        return true;
    }
    for (size_t s = 0; s < problem->subtask_count; s++) {
        const char *fault = NULL;
        if (!fit_subtask(admission, s, &fault)) {
            return false;
        }
        if (fault) {
            *misfit = s + 1 == wanted ? fault : *misfit;
            continue;
        }
        subtasks_add(members, s);
        if (problem->scoring == SCORING_TEST) {
            if (s + 1 < wanted) {
                *misfit = arena_format(&admission->worker->scratch,
                                       _("it does not belong there, as it fits subtask %zu first"),
                                       s + 1);
            }
            break;
        }
    }
    return true;
}

static bool run_validators(Admission *admission, const SubtaskSet *groups) {
    const Gate *gate = admission->gate;
    Candidate *candidate = admission->candidate;
    const Problem *problem = gate->problem;
    if (!candidate->fault && !tool_validate_in(admission->worker, gate->toolbox, problem, groups,
                                               admission->demand->validator_arguments,
                                               candidate->text, &candidate->fault)) {
        return false;
    }
    for (size_t i = 0; i < problem->group_validator_count && !candidate->fault; i++) {
        const GroupValidator *validator = &problem->group_validators[i];
        if (subtasks_have(&admission->demand->package_groups, validator->group) &&
            !tool_validate_by(admission->worker, gate->toolbox, &validator->tool, candidate->text,
                              &candidate->fault)) {
            return false;
        }
    }
    return true;
}

bool input_admit(Worker *worker, const Gate *gate, const Demand *demand, Candidate *candidate) {
    const Problem *problem = gate->problem;
    Admission admission = {
        .worker = worker, .gate = gate, .demand = demand, .candidate = candidate};
    *candidate = (Candidate){.text = candidate->text, .input = candidate->input};
    const char **fault = &candidate->fault;
    if (demand->narrow && candidate->input && !input_meets(candidate->input, demand->narrow)) {
        *fault = _("it does not meet the `where` of its entry");
    }
    // The validators go first, so that the other programs see only valid inputs.
    bool validates_first = !demand->groups_are_members || problem_has_promises(problem) ||
                           problem_runs_for_membership(problem);
    if ((validates_first && !run_validators(&admission, &demand->groups)) ||
        !hold_promises(&admission, grammar_facts(problem->grammar), fault) ||
        !hold_promises(&admission, demand->narrow, fault)) {
        return false;
    }
    if (*fault) {
        return true;
    }
    const char *misfit = NULL;
    bool done = demand->classifies
                    ? find_members(&admission, &misfit)
                    : !demand->subtask || fit_subtask(&admission, demand->subtask - 1, &misfit);
    if (!done || (demand->groups_are_members && !run_validators(&admission, &candidate->members))) {
        return false;
    }
    if (misfit && !*fault) {
        *fault = arena_format(&worker->scratch, _("it is meant for subtask %zu, but %s"),
                              demand->subtask, misfit);
    }
    return true;
}
