// Decides whether an input may be a test, and of which subtasks, by all that the problem says
// beyond its grammar: further facts, validator programs and promises about the answer.
#pragma once

#include "trial/tool.h"
#include "trial/trial.h"

// A problem, with the programs that its inputs have to get past.
typedef struct {
    const Problem *problem;
    const Toolbox *toolbox; // has its validators and repair programs
    Trial main;             // answers for the promises. Without a `solution` they are not held
} Gate;

// What is asked of one input, besides being valid.
typedef struct {
    size_t subtask;          // that it must fit, from 1; or 0
    const Facts *narrow;     // that it must meet as well
    bool classifies;         // its subtasks are wanted, and `subtask` must be among them
    SubtaskSet stated;       // its subtasks, as far as the problem has no other way to tell
    SubtaskSet groups;       // see tool_validate_in
    bool groups_are_members; // in place of `groups`
    const char *const *validator_arguments;
    SubtaskSet package_groups; // whose GroupValidators must accept it
} Demand;

// An input on its way to being a test.
typedef struct {
    Slice text;
    const Input *input; // parsed from the text; if null, no facts are looked at

    // Filled in by input_admit.
    const char *fault;  // why it is refused, in the worker's scratch arena; or null
    SubtaskSet members; // if the demand `classifies`
    bool unanswered;    // the main solution gave no answer, so the promises were taken on trust
} Candidate;

// Fails, through `worker->error`, only when the judge or one of the problem's programs is at fault.
bool input_admit(Worker *worker, const Gate *gate, const Demand *demand, Candidate *candidate);
